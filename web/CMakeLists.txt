# Builds the library as WebAssembly, and puts it with the page's own files into SITE.
cmake_minimum_required(VERSION 3.20)

if(NOT CMAKE_TOOLCHAIN_FILE)
  set(CMAKE_TOOLCHAIN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/toolchain.cmake)
endif()
project(knight_web LANGUAGES C)

set(SITE ${PROJECT_BINARY_DIR}/site CACHE PATH "The folder to build the page in")
get_filename_component(root ${PROJECT_SOURCE_DIR} DIRECTORY)
include(${root}/cmake/Compiler.cmake)
include_directories(${root}/include ${root}/src)

# The parts that need nothing but the C library. The linker takes only what the glue calls.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  ${root}/src/base/*.c ${root}/src/board/*.c ${root}/src/draw/*.c ${root}/src/route/*.c
  ${root}/src/tour/*.c)
list(FILTER sources EXCLUDE REGEX "/src/(base/bignum|draw/raster/.*|route/count|route/judge)\\.c$")
add_library(knight_core STATIC ${sources}
  ${root}/src/check/verify.c ${root}/src/text/parse.c ${root}/src/text/unicode.c)

add_executable(knight glue.c)
target_link_libraries(knight PRIVATE knight_core)
# With the stack first in memory, an overflow traps instead of overwriting data.
math(EXPR stack_bytes "8 << 20")
target_link_options(knight PRIVATE -mexec-model=reactor
  "LINKER:--stack-first,-z,stack-size=${stack_bytes},--strip-all,--export=malloc,--export=free")
set_target_properties(knight PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${SITE})

add_custom_target(page ALL COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/site ${SITE})

# The list of what offline.js keeps.
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/site site/*)
list(JOIN page_files "\", \"" page_files)
file(CONFIGURE OUTPUT ${SITE}/files.json CONTENT "[\"./\", \"knight.wasm\", \"${page_files}\"]\n")
