cmake_minimum_required(VERSION 3.20)

file(STRINGS include/knight.h version_line REGEX "define KNIGHT_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(knight VERSION ${version} LANGUAGES C CXX
        DESCRIPTION "Tours, shortest routes and exact counts on the knight's graph")

option(KNIGHT_TESTS "Build the tests, tools and benchmark programs" OFF)
option(KNIGHT_WERROR "Treat warnings as errors" OFF)
option(KNIGHT_CADICAL "Use CaDiCaL for hard searches, if it is installed" ON)
option(KNIGHT_MPI "Build knight-mpi, if MPI is installed" ON)
set(KNIGHT_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

include(cmake/Compiler.cmake)
include(cmake/Library.cmake)
add_subdirectory(cli)

if(KNIGHT_TESTS)
  enable_testing()
  add_subdirectory(tests)
  include(cmake/Programs.cmake)
endif()
