# Every tests/**/test_*.c is a cmocka program, and every tests/**/test_*.py a pytest module.
function(test_name source result)
  string(REGEX REPLACE "test_([^/]*)\\.(c|py)$" "\\1.\\2" name "${source}")
  set(${result} "${name}" PARENT_SCOPE)
endfunction()

find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(CMOCKA_INCLUDE_DIR AND CMOCKA_LIBRARY)
  file(GLOB_RECURSE c_tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" test_*.c)
  foreach(source ${c_tests})
    test_name(${source} name)
    string(MAKE_C_IDENTIFIER "test_${name}" target)
    add_executable(${target} ${source})
    target_include_directories(${target} PRIVATE . "${CMOCKA_INCLUDE_DIR}" "${PROJECT_SOURCE_DIR}/algorithms")
    target_link_libraries(${target} PRIVATE "${CMOCKA_LIBRARY}")
    if(name STREQUAL "algorithms/batch.c")
      target_link_libraries(${target} PRIVATE gb_support) # so that little is built again for TSan
    else()
      target_link_libraries(${target} PRIVATE gb_harness)
    endif()
    add_test(NAME ${name} COMMAND ${target} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  endforeach()
else()
  message(STATUS "No cmocka (libcmocka-dev): the C tests are left out")
endif()

include(FindPythonWith)
find_python_with(GRIDBENCH_TEST_PYTHON pytest networkx scipy matplotlib jinja2)
if(GRIDBENCH_TEST_PYTHON)
  file(GLOB_RECURSE python_tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" test_*.py)
  foreach(source ${python_tests})
    test_name(${source} name)
    add_test(NAME ${name} COMMAND "${GRIDBENCH_TEST_PYTHON}" -B -m pytest -q "tests/${source}"
             WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  endforeach()
else()
  message(STATUS "No Python with pytest, NetworkX, SciPy, matplotlib and Jinja2: the Python tests are left out")
endif()

get_property(all_tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${all_tests} PROPERTY TIMEOUT 600)
set_property(TEST ${all_tests} PROPERTY ENVIRONMENT
  "GRIDBENCH=$<TARGET_FILE:gridbench>"
  "GRIDBENCH_MOVINGAI=${GRIDBENCH_MOVINGAI}"
  "GRIDBENCH_SANITIZE=${GRIDBENCH_SANITIZE}")

# Folders with programs of their own, such as the fuzzers.
file(GLOB extras CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(extra ${extras})
  get_filename_component(folder "${extra}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
