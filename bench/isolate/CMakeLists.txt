gridbench_layer(isolate USES gb_support ${CMAKE_DL_LIBS})

# The GPPC adapter is compiled with each user's entry, so the program carries it as bytes.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS gppc_adapter.cpp)
file(READ gppc_adapter.cpp adapter HEX)
string(REGEX REPLACE "(..)" "0x\\1," adapter "${adapter}")
file(CONFIGURE OUTPUT embedded/gppc_adapter.inc CONTENT "${adapter} 0\n")
target_include_directories(gb_isolate PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded")
