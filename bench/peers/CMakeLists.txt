# Other libraries as plug-ins, at <build>/peers/NAME.so. Each is built if its package is installed.
option(GRIDBENCH_PEERS "Build plug-ins for the pathfinding libraries that are installed" ON)
add_custom_target(peers)
if(NOT GRIDBENCH_PEERS)
  return()
endif()

# The code generation of our own solvers, so that neither side has an edge.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
# This also puts the standard on the command line, where clang-tidy needs it.
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-falign-functions=64)

add_library(peer_graph STATIC EXCLUDE_FROM_ALL graph.c)
target_link_libraries(peer_graph PUBLIC gridbench::gridbench)

# Compiles SOURCE once, and links a plug-in for each of its SOLVERS.
function(add_peer library)
  cmake_parse_arguments(PARSE_ARGV 1 peer "" "SOURCE" "SOLVERS;INCLUDES;LINKS")
  add_library(peer_${library} STATIC EXCLUDE_FROM_ALL ${peer_SOURCE})
  target_include_directories(peer_${library} SYSTEM PRIVATE ${peer_INCLUDES})
  target_link_libraries(peer_${library} PUBLIC peer_graph ${peer_LINKS})
  foreach(name ${peer_SOLVERS})
    string(MAKE_C_IDENTIFIER "peer_${name}" target)
    add_library(${target} MODULE entry.c)
    target_compile_definitions(${target} PRIVATE PEER=${target})
    target_link_libraries(${target} PRIVATE peer_${library})
    set_target_properties(${target} PROPERTIES
      OUTPUT_NAME ${name} PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/peers")
    install(TARGETS ${target} LIBRARY DESTINATION lib/gridbench/peers)
    add_dependencies(peers ${target})
  endforeach()
endfunction()

find_path(BOOST_GRAPH_INCLUDE_DIR boost/graph/compressed_sparse_row_graph.hpp)
if(CMAKE_CXX_COMPILER AND BOOST_GRAPH_INCLUDE_DIR)
  # CMake looks in /usr/include, which a compiler from conda does not.
  include(CheckIncludeFileCXX)
  set(CMAKE_REQUIRED_INCLUDES "${BOOST_GRAPH_INCLUDE_DIR}")
  check_include_file_cxx(boost/version.hpp BOOST_IS_USABLE)
endif()
if(BOOST_IS_USABLE)
  add_peer(boost SOURCE boost.cpp INCLUDES "${BOOST_GRAPH_INCLUDE_DIR}"
    SOLVERS boost-csr-bfs boost-csr-dijkstra boost-csr-astar
            boost-list-bfs boost-list-dijkstra boost-list-astar)
else()
  message(STATUS "No Boost.Graph (libboost-graph-dev, g++): its peers are left out")
endif()

find_path(LEMON_INCLUDE_DIR lemon/static_graph.h)
find_library(LEMON_LIBRARY lemon)
if(CMAKE_CXX_COMPILER AND LEMON_INCLUDE_DIR AND LEMON_LIBRARY)
  add_peer(lemon SOURCE lemon.cpp INCLUDES "${LEMON_INCLUDE_DIR}" LINKS "${LEMON_LIBRARY}"
    SOLVERS lemon-bfs lemon-dijkstra)
else()
  message(STATUS "No LEMON (liblemon-dev, g++): its peers are left out")
endif()

# igraph changes its interface from one series to the next.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(IGRAPH QUIET igraph>=0.10 igraph<0.11)
endif()
if(IGRAPH_FOUND)
  add_peer(igraph SOURCE igraph.c INCLUDES ${IGRAPH_INCLUDE_DIRS} LINKS ${IGRAPH_LINK_LIBRARIES}
    SOLVERS igraph-bfs igraph-dijkstra)
else()
  message(STATUS "No igraph 0.10 (libigraph-dev, pkg-config): its peers are left out")
endif()

find_path(LIBTCOD_INCLUDE_DIR libtcod/path.h)
find_library(LIBTCOD_LIBRARY tcod)
if(LIBTCOD_INCLUDE_DIR AND LIBTCOD_LIBRARY)
  add_peer(libtcod SOURCE libtcod.c INCLUDES "${LIBTCOD_INCLUDE_DIR}" LINKS "${LIBTCOD_LIBRARY}"
    SOLVERS libtcod-astar)
else()
  message(STATUS "No libtcod (libtcod-dev): its peer is left out")
endif()
