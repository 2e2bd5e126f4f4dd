# All the layers, for the program and the tests.
add_library(gb_harness INTERFACE)

# In the order that data flows: a layer uses only those before it.
foreach(layer support workload isolate check explore measure regress trace lab cli peers targets)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${layer}/CMakeLists.txt")
    add_subdirectory(${layer})
  endif()
endforeach()
