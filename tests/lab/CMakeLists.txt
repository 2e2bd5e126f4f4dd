# Compiling what students are handed holds it to the project's warnings, and shows it to clang-tidy.
file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/labs/*/*.c" "${PROJECT_SOURCE_DIR}/labs/*/*/*.c")
add_library(lab_sources OBJECT ${sources})
target_include_directories(lab_sources PRIVATE "${PROJECT_SOURCE_DIR}/labs/kit" "${PROJECT_SOURCE_DIR}/labs/astar/given")
