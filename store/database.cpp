#include "store/database.h"

#include <fmt/format.h>
#include <rocksdb/db.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/table.h>
#include <rocksdb/version.h>

namespace hearsay {
namespace {

// RocksDB's own log is of no use to a reader of stories, and holds the paths of whoever made the history.
class SilentLogger final : public rocksdb::Logger {
 public:
  void Logv(const char* /*format*/, va_list /*arguments*/) override {}
  void Logv(rocksdb::InfoLogLevel /*level*/, const char* /*format*/, va_list /*arguments*/) override {}
  void LogHeader(const char* /*format*/, va_list /*arguments*/) override {}
};

rocksdb::Options database_options(Database::Access access) {
  rocksdb::BlockBasedTableOptions table;
  table.format_version = 5;  // So that a history made with a newer RocksDB opens with an older one.
  table.no_block_cache = true;
  table.block_size_deviation = 99;  // A small value never shares a block with a large one.
  table.filter_policy.reset(rocksdb::NewBloomFilterPolicy(12));

  rocksdb::Options options;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  options.create_if_missing = access == Database::Access::create;
  options.compression = rocksdb::kNoCompression;  // Columns are compressed one by one, to be read one by one.
  options.disable_auto_compactions = true;        // Segments are never rewritten, so there is nothing to reclaim.
  options.write_buffer_size = std::size_t{32} << 20U;
  options.allow_fallocate = false;
  options.db_host_id.clear();                  // Or every file would name the machine that made it.
  options.avoid_flush_during_shutdown = true;  // What was never flushed belongs to a history that was given up.
  options.info_log = std::make_shared<SilentLogger>();
  options.max_file_opening_threads = 1;
  options.skip_stats_update_on_db_open = true;
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;
  options.max_bgerror_resume_count = 0;
  return options;
}

void check(const rocksdb::Status& status, const std::filesystem::path& folder) {
  if (status.ok()) {
    return;
  }
  if (status.IsCorruption() || status.IsNotFound() || status.IsPathNotFound() || status.IsInvalidArgument()) {
    throw Damage{status.ToString()};
  }
  if (status.IsNoSpace()) {
    throw Error{fmt::format("the disk that holds '{}' is full", folder.string()), "free some space, and try again"};
  }
  throw Error{fmt::format("cannot use '{}': {}", folder.string(), status.ToString())};
}

}  // namespace

Database::Database(std::filesystem::path folder, Access access) : folder_(std::move(folder)), access_(access) {
#if ROCKSDB_MAJOR >= 10
  std::unique_ptr<rocksdb::DB> opened;
#else
  rocksdb::DB* opened = nullptr;
#endif
  const rocksdb::Options options = database_options(access);
  check(access == Access::read ? rocksdb::DB::OpenForReadOnly(options, folder_.string(), &opened)
                               : rocksdb::DB::Open(options, folder_.string(), &opened),
        folder_);
  db_ = std::unique_ptr<rocksdb::DB>{std::exchange(opened, nullptr)};
}

Database::~Database() = default;

std::optional<Bytes> Database::find(std::string_view key) const {
  Bytes value;
  const rocksdb::Status status = db_->Get(rocksdb::ReadOptions{}, key, &value);
  if (status.IsNotFound()) {
    return std::nullopt;
  }
  check(status, folder_);
  return value;
}

Bytes Database::get(std::string_view key) const {
  if (auto value = find(key)) {
    return std::move(*value);
  }
  throw Damage{"part of it is missing"};
}

void Database::write(const Batch& batch) {
  std::size_t size = 0;
  for (const auto& [key, value] : batch) {
    size += 2 * key.size() + value.size();
  }
  rocksdb::WriteBatch writes{size};
  for (const auto& [key, value] : batch) {
    check(writes.Put(key, value), folder_);
  }
  rocksdb::WriteOptions options;
  options.disableWAL = access_ == Access::create;
  options.sync = !options.disableWAL;
  check(db_->Write(options, &writes), folder_);
}

void Database::flush() { check(db_->Flush(rocksdb::FlushOptions{}), folder_); }

}  // namespace hearsay
