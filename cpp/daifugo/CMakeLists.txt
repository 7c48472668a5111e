file(GLOB sources CONFIGURE_DEPENDS *.cpp bots/*.cpp bots/*/*.cpp series/*.cpp text/*.cpp)
add_library(daifugo STATIC ${sources})
rulelab_generate_options(daifugo daifugo)
