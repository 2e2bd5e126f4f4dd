# gridbench compiles these itself. This target only tells editors and clang-tidy how.
if(CMAKE_CXX_COMPILER)
  add_library(gppc_sources OBJECT EXCLUDE_FROM_ALL gppc/Entry.cpp "${PROJECT_SOURCE_DIR}/bench/isolate/gppc/adapter.cpp")
  target_include_directories(gppc_sources PRIVATE gppc "${PROJECT_SOURCE_DIR}/algorithms/include")
endif()
