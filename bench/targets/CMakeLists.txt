# Small programs behind the figures in the docs: cmake --build build --target targets
add_custom_target(targets)
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source ${sources})
  get_filename_component(name "${source}" NAME_WE)
  add_executable(target_${name} EXCLUDE_FROM_ALL "${source}")
  target_link_libraries(target_${name} PRIVATE gb_harness)
  add_dependencies(targets target_${name})
endforeach()
