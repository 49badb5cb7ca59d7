# What `cmake --install` and `cpack` deliver: the program with its manual, and the library with its headers.
include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Hearsay)
install(TARGETS hearsay_library ${hearsay_library_layers} EXPORT HearsayTargets)
install(EXPORT HearsayTargets NAMESPACE Hearsay:: DESTINATION ${config_folder})
install(DIRECTORY core store query DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/hearsay
  FILES_MATCHING PATTERN *.h PATTERN content EXCLUDE PATTERN patterns EXCLUDE)
write_basic_package_version_file(HearsayConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/HearsayConfig.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/HearsayConfigVersion.cmake
  DESTINATION ${config_folder})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hearsay)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hearsay)

if(HEARSAY_PROGRAM)
  add_custom_command(OUTPUT hearsay.1 hearsay.bash
    COMMAND hearsay manual man > hearsay.1
    COMMAND hearsay manual bash > hearsay.bash
    DEPENDS hearsay)
  add_custom_target(installables ALL DEPENDS hearsay.1 hearsay.bash ${hearsay_library_layers})
  install(TARGETS hearsay)
  install(FILES ${PROJECT_BINARY_DIR}/hearsay.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/hearsay.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME hearsay)
endif()

# The program needs only shared libraries. To build against the library takes the packages that built it.
file(STRINGS cmake/packages.txt build_packages REGEX "^build:")
string(REGEX MATCHALL "[a-z0-9+-]+-dev" build_packages "${build_packages}")
list(JOIN build_packages ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME hearsay)
set(CPACK_PACKAGE_CONTACT "The Hearsay maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
