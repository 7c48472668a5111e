# Programs that look for faults under the sanitizers: see docs/checks.md. Each compiles just what it needs.
set(engine ${PROJECT_SOURCE_DIR}/cpp/daifugo)
file(GLOB rules CONFIGURE_DEPENDS ${engine}/plan.cpp ${engine}/moves/*.cpp ${engine}/text/*.cpp
     ${engine}/bots/*.cpp ${engine}/bots/*/*.cpp ${engine}/series/*.cpp)

add_executable(daifugo_soak daifugo_soak.cpp ${rules})
add_dependencies(daifugo_soak daifugo_options)

if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  list(FILTER rules EXCLUDE REGEX "series/general")
  add_executable(daifugo_text_fuzzer daifugo_text.cpp ${engine}/referee.cpp ${rules})
  add_dependencies(daifugo_text_fuzzer daifugo_options)
  target_compile_options(daifugo_text_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_options(daifugo_text_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
