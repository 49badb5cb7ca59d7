find_package(CLI11 REQUIRED)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)

hearsay_layer(cli ON settings store import sift curate sweep USES PkgConfig::libedit CLI11::CLI11 absl::strings nlohmann_json::nlohmann_json)

set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS HEARSAY_VERSION="${PROJECT_VERSION}")
include(explorer/explorer.cmake)

# Only this file sees MPI, so that turning it on compiles nothing else again.
set_source_files_properties(cluster.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(HEARSAY_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
  target_link_libraries(hearsay_cli INTERFACE $<LINK_ONLY:MPI::MPI_C>)
  list(TRANSFORM MPI_C_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE mpi_includes)
  set_source_files_properties(cluster.cpp PROPERTIES
    COMPILE_DEFINITIONS "HEARSAY_MPI;OMPI_SKIP_MPICXX" COMPILE_OPTIONS "${mpi_includes}")
endif()

add_subdirectory(program)
