hearsay_layer(sift ON store expr USES taocpp::pegtl absl::strings nlohmann_json::nlohmann_json)
add_subdirectory(curate)
add_subdirectory(sweep)
