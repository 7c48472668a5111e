# Programs that look for faults under the sanitizers: see docs/checks.md. Each compiles just what it needs.
set(engine ${PROJECT_SOURCE_DIR}/cpp/daifugo)
file(GLOB rules CONFIGURE_DEPENDS ${engine}/game.cpp ${engine}/plan.cpp ${engine}/bitwise/*.cpp
     ${engine}/bots/*.cpp ${engine}/bots/*/*.cpp ${engine}/moves/*.cpp ${engine}/series/*.cpp ${engine}/text/*.cpp)

add_executable(daifugo_soak daifugo_soak.cpp ${rules})
add_dependencies(daifugo_soak daifugo_options)

add_executable(longgang_soak longgang_soak.cpp)
target_link_libraries(longgang_soak PRIVATE longgang)

if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  list(FILTER rules EXCLUDE REGEX "series/general")
  add_executable(daifugo_text_fuzzer daifugo_text.cpp ${engine}/referee.cpp ${rules})
  add_dependencies(daifugo_text_fuzzer daifugo_options)
  target_compile_options(daifugo_text_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_options(daifugo_text_fuzzer PRIVATE -fsanitize=fuzzer)

  file(GLOB_RECURSE hands CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cpp/longgang/*.cpp)
  list(FILTER hands EXCLUDE REGEX "longgang/series/[a-z_]*.cpp$")
  add_executable(longgang_text_fuzzer longgang_text.cpp ${hands})
  add_dependencies(longgang_text_fuzzer longgang_options)
  target_compile_options(longgang_text_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_options(longgang_text_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
