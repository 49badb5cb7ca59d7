#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "store/bytes.h"

namespace rocksdb {
class DB;
}

namespace hearsay {

/// Values to be stored together or not at all, by key.
using Batch = std::vector<std::pair<std::string, Bytes>>;

/// RocksDB, set up for large values that are written once. Every failure is thrown.
class Database {
 public:
  enum class Access : std::uint8_t { read, write, create };

  Database(std::filesystem::path folder, Access access);
  ~Database();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] std::optional<Bytes> find(std::string_view key) const;
  /// A missing value is damage.
  [[nodiscard]] Bytes get(std::string_view key) const;

  /// Returns once the batch is on disk. In a database that was opened to create it, that waits for `flush`.
  void write(const Batch& batch);
  /// Empties the write-ahead log, which a reader would otherwise have to replay on opening.
  void flush();

 private:
  std::filesystem::path folder_;
  Access access_;
  std::unique_ptr<rocksdb::DB> db_;
};

}  // namespace hearsay
