find_package(CLI11 REQUIRED)

hearsay_layer(cli ON settings store import sift curate USES CLI11::CLI11 absl::strings nlohmann_json::nlohmann_json)

set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS HEARSAY_VERSION="${PROJECT_VERSION}")

add_subdirectory(program)
