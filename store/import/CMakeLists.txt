find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)

hearsay_layer(import ON store USES simdjson::simdjson absl::strings absl::time ${CSV_LIBRARY})
target_include_directories(hearsay_import SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
