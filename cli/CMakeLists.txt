find_package(CLI11 REQUIRED)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)

hearsay_layer(cli ON settings store import sift curate sweep USES PkgConfig::libedit CLI11::CLI11 absl::strings nlohmann_json::nlohmann_json)

set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS HEARSAY_VERSION="${PROJECT_VERSION}")
include(explorer/explorer.cmake)

if(HEARSAY_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
  target_link_libraries(hearsay_cli PRIVATE MPI::MPI_C)
  set_source_files_properties(cluster.cpp PROPERTIES COMPILE_DEFINITIONS "HEARSAY_MPI;OMPI_SKIP_MPICXX")
endif()

add_subdirectory(program)
