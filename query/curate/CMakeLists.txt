hearsay_layer(curate ON sift USES Boost::headers nlohmann_json::nlohmann_json absl::strings)
