cmake_minimum_required(VERSION 3.22)
project(route LANGUAGES C)

# An installed gridbench, or with -DGRIDBENCH_URL=..., one fetched from git and built here.
if(GRIDBENCH_URL)
  include(FetchContent)
  FetchContent_Declare(gridbench GIT_REPOSITORY "${GRIDBENCH_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(gridbench)
else()
  find_package(gridbench 1.0 REQUIRED)
endif()

add_executable(route route.c)
target_link_libraries(route PRIVATE gridbench::gridbench)
