# The faulty solvers, in faults/ beside the program. They are built without sanitizers, since it is
# gridbench that has to notice what they do.
set_directory_properties(PROPERTIES LINK_OPTIONS "")
add_compile_options(-O2 -fno-sanitize=all)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/faults")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/faults")

add_executable(faulty_labyrinth labyrinth.c)
set_target_properties(faulty_labyrinth PROPERTIES OUTPUT_NAME labyrinth)
add_custom_target(faults DEPENDS faulty_labyrinth)

foreach(name astar bfs dfs layered two_way)
  add_library(faulty_${name} MODULE ${name}.c)
  set_target_properties(faulty_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name})
  target_include_directories(faulty_${name} PRIVATE "${PROJECT_SOURCE_DIR}/algorithms/include")
  target_link_libraries(faulty_${name} PRIVATE m)
  add_dependencies(faults faulty_${name})
endforeach()
