gridbench_layer(workload USES gb_support)

if(PNG_FOUND)
  target_link_libraries(gb_workload PRIVATE PNG::PNG)
  set_property(SOURCE formats/png.c PROPERTY COMPILE_DEFINITIONS HAVE_LIBPNG)
endif()
