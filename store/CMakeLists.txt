hearsay_layer(store ON log USES RocksDB::rocksdb-shared flatbuffers::flatbuffers PkgConfig::libzstd PkgConfig::xxhash
  Threads::Threads)
target_include_directories(hearsay_store SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/schema)
add_dependencies(hearsay_store hearsay_schema_code)

add_subdirectory(import)
