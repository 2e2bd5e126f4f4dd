# Nothing installed holds its own absolute path, so the prefix can be moved.
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/gridbench")
install(TARGETS gridbench_library EXPORT gridbench)
install(DIRECTORY algorithms/include/gridbench TYPE INCLUDE)
install(EXPORT gridbench NAMESPACE gridbench:: FILE gridbench-targets.cmake DESTINATION "${package_dir}")
write_basic_package_version_file("${PROJECT_BINARY_DIR}/gridbench-config-version.cmake"
                                 COMPATIBILITY AnyNewerVersion)
install(FILES cmake/gridbench-config.cmake "${PROJECT_BINARY_DIR}/gridbench-config-version.cmake"
        DESTINATION "${package_dir}")

file(RELATIVE_PATH include_from_pc "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/gridbench.pc.in gridbench.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/gridbench.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(NOT GRIDBENCH_PROGRAM)
  return()
endif()

file(RELATIVE_PATH lib_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_target_properties(gridbench PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
if(BUILD_SHARED_LIBS)
  set_target_properties(gridbench PROPERTIES INSTALL_RPATH "$ORIGIN/${lib_from_bin}")
endif()
install(TARGETS gridbench)

# The sources come too: `lab package` puts them in an autograder, which builds them on the spot.
install(DIRECTORY algorithms bench cmake labs reports DESTINATION "${CMAKE_INSTALL_DATADIR}/gridbench"
        USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)
install(FILES CMakeLists.txt DESTINATION "${CMAKE_INSTALL_DATADIR}/gridbench")
install(DIRECTORY docs TYPE DOC USE_SOURCE_PERMISSIONS)
install(FILES README.md LICENSE TYPE DOC)

# The program writes these from the tables that drive its options.
function(install_from_manual form file destination)
  set(written "${PROJECT_BINARY_DIR}/manual/${file}")
  add_custom_command(OUTPUT "${written}" DEPENDS gridbench
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${PROJECT_BINARY_DIR}/manual"
    COMMAND gridbench manual ${form} -o "${written}"
    VERBATIM)
  add_custom_target(manual_${form} ALL DEPENDS "${written}")
  add_dependencies(program manual_${form})
  install(FILES "${written}" DESTINATION "${destination}")
endfunction()
if(NOT CMAKE_CROSSCOMPILING)
  install_from_manual(man gridbench.1 "${CMAKE_INSTALL_MANDIR}/man1")
  install_from_manual(bash gridbench "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gridbench authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Cross-checks grid pathfinders, shrinks their failures, times them, tracks\nregressions and grades course labs. With libgridbench and its headers.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc | c-compiler, libc6-dev, python3-matplotlib, python3-numpy, python3-jinja2")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "hyperfine, bubblewrap, git")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++, valgrind")
include(CPack)
