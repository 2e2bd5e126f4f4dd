find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(gridbench_library ${sources})
add_library(gridbench::gridbench ALIAS gridbench_library)
set_target_properties(gridbench_library PROPERTIES
  OUTPUT_NAME gridbench
  EXPORT_NAME gridbench
  POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(gridbench_library
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gridbench_library PUBLIC m Threads::Threads)
# With every function on a cache line, a change elsewhere does not move a solver's timing.
target_compile_options(gridbench_library PRIVATE -falign-functions=64)
# Wide vectors are only ever passed to inlined functions, so no calling convention applies.
target_compile_options(gridbench_library PRIVATE -Wno-psabi)
