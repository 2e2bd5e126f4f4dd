gridbench_layer(workload USES gb_support)

# Without libpng, whatever reads or writes a PNG says that it cannot.
find_package(PNG QUIET)
if(PNG_FOUND)
  target_link_libraries(gb_workload PRIVATE PNG::PNG)
  set_property(SOURCE formats/png.c PROPERTY COMPILE_DEFINITIONS HAVE_LIBPNG)
else()
  message(STATUS "No libpng (libpng-dev): PNG maps and heat maps are left out")
endif()
