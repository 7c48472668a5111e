file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(longgang STATIC ${sources})
rulelab_generate_options(longgang longgang)
