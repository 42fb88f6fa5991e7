# Language levels, warnings and sanitizers for every target.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
# Without fused multiply-add, floating point gives the same result on every machine.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2
  -Wundef -Wvla -Wwrite-strings -Wstrict-prototypes -Wmissing-prototypes)
if(KNIGHT_WERROR)
  add_compile_options(-Werror)
endif()

if(KNIGHT_SANITIZE)
  add_compile_definitions(KN_SANITIZE)
  # Assertions are on wherever a sanitizer is. Its reports need only the line numbers of -g1.
  add_compile_options(-fsanitize=${KNIGHT_SANITIZE} -fno-sanitize-recover=all -O1 -g1 -UNDEBUG)
  # The tests start the command thousands of times, and its checks' tables are slow to relocate.
  add_link_options(-fsanitize=${KNIGHT_SANITIZE} -no-pie)
endif()
