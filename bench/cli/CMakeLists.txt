file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(gridbench ${sources})
set_target_properties(gridbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_include_directories(gridbench PRIVATE .)
target_link_libraries(gridbench PRIVATE gb_harness)

# All that gets installed, without the tests.
add_custom_target(program)
add_dependencies(program gridbench peers)
