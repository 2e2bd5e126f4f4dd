gridbench_layer(isolate USES gb_support ${CMAKE_DL_LIBS})

# These files build each user's GPPC entry, so the program carries them as bytes.
foreach(name gppc/adapter.cpp gppc/build.sh gppc/compiler.sh)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name})
  file(READ ${name} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "${bytes} 0\n")
endforeach()
target_include_directories(gb_isolate PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded")
