# All the layers, for the program and the tests.
add_library(gb_harness INTERFACE)

# In the order that data flows: a layer uses only those before it.
foreach(layer support workload isolate check explore measure project regress trace lab lab/package cli peers)
  add_subdirectory(${layer})
endforeach()
