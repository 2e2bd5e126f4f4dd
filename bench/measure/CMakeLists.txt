gridbench_layer(measure USES gb_check)

if(benchmark_FOUND)
  target_sources(gb_measure PRIVATE stopwatch.cc)
  target_link_libraries(gb_measure PRIVATE benchmark::benchmark)
  target_compile_definitions(gb_measure PRIVATE GOOGLE_BENCHMARK_VERSION="${benchmark_VERSION}")
endif()

# A run file says how the solvers were compiled. Warnings change no code, so they are left out.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
get_target_property(options gridbench::gridbench COMPILE_OPTIONS)
list(FILTER options EXCLUDE REGEX "-W|NOTFOUND")
list(JOIN options " " options)
string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}} ${options}" build_flags)
configure_file(build_settings.h.in build_settings.h ESCAPE_QUOTES)

# The commit is looked up at every build: one from configure time would go stale.
add_custom_target(build_commit
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/build_commit.cmake"
  BYPRODUCTS build_commit.h
  VERBATIM)
add_dependencies(gb_measure build_commit)
target_include_directories(gb_measure PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
