hearsay_layer(sweep ON sift USES nlohmann_json::nlohmann_json Threads::Threads)
