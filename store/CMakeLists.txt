# Loading RocksDB as a shared library adds 3 ms to every command, which is a tenth of a typical query.
if(TARGET RocksDB::rocksdb)
  set(rocksdb RocksDB::rocksdb)
else()
  set(rocksdb RocksDB::rocksdb-shared)
endif()

hearsay_layer(store ON log USES ${rocksdb} flatbuffers::flatbuffers PkgConfig::libzstd PkgConfig::xxhash
  Threads::Threads)
target_include_directories(hearsay_store SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/schema)
add_dependencies(hearsay_store hearsay_schema_code)

add_subdirectory(import)
