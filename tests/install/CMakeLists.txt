# A user's project, which check.sh builds against the installed package.
cmake_minimum_required(VERSION 3.20)
project(user C)

find_package(knight 1 REQUIRED)
add_executable(shared ${EXAMPLE})
target_link_libraries(shared PRIVATE knight::knight)
add_executable(static ${EXAMPLE})
target_link_libraries(static PRIVATE knight::static)
