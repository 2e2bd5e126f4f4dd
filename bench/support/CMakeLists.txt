gridbench_layer(support USES gridbench::gridbench jansson::jansson)
target_compile_definitions(gb_support PUBLIC _GNU_SOURCE GRIDBENCH_VERSION="${PROJECT_VERSION}")

file(RELATIVE_PATH data_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/gridbench")
file(RELATIVE_PATH include_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
set_property(SOURCE resources.c PROPERTY COMPILE_DEFINITIONS
  SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  DATA_FROM_BIN="${data_from_bin}"
  INCLUDE_FROM_BIN="${include_from_bin}")
