cmake_minimum_required(VERSION 3.13)
project(translate C)

find_package(Ferry 0.1 REQUIRED)
add_executable(translate translate.c)
target_link_libraries(translate PRIVATE Ferry::ferry)
