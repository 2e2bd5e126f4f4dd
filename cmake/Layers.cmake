# gridbench_layer(NAME USES target...) makes the C files below this folder into the library gb_NAME.
# A file named *_main.c is a program of its own, and is left out.
#
# Its headers are included as "NAME/header.h", through a link that only its users have on their
# include path. So including a header of a layer that is not in USES does not compile.
function(gridbench_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" USES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  list(FILTER sources EXCLUDE REGEX "_main\\.c$")
  add_library(gb_${name} STATIC ${sources})

  set(include_root "${PROJECT_BINARY_DIR}/layers/${name}")
  file(MAKE_DIRECTORY "${include_root}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${include_root}/${name}" SYMBOLIC)
  target_include_directories(gb_${name} PUBLIC "${include_root}")
  target_link_libraries(gb_${name} PUBLIC ${layer_USES})
  target_link_libraries(gb_harness INTERFACE gb_${name})
endfunction()
