#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

// A history's directory, apart from RocksDB's own files.
namespace hearsay {

/// Whether the directory has a history's marker.
bool is_history(const std::filesystem::path& folder);

/// How many segments the marker file says were committed. RocksDB drops a damaged tail of its log in
/// silence, and this is how that shows. Throws if there is no history there, or one of a newer format.
std::uint32_t read_marker(const std::filesystem::path& folder);
void write_marker(const std::filesystem::path& folder, std::uint32_t segment_count);

/// Replaces a small file, so that a crash leaves either the old one or the new.
void write_atomically(const std::filesystem::path& path, std::string_view text);

/// The right to write to a directory, held until it goes or the process ends.
class FolderLock {
 public:
  /// Throws if another writer has it.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_;
};

/// Where a history is written. A new one starts in a hidden directory beside its own, which goes unless it is
/// published.
class Workplace {
 public:
  enum class For : std::uint8_t { new_history, existing_history };

  Workplace(const std::filesystem::path& folder, For purpose);
  Workplace(const Workplace&) = delete;
  Workplace& operator=(const Workplace&) = delete;
  ~Workplace();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool is_published() const { return path_ == destination_; }
  void publish();
  /// Lets the next writer in.
  void release() { lock_.reset(); }

 private:
  std::filesystem::path destination_;
  std::filesystem::path path_;
  std::optional<FolderLock> lock_;
};

}  // namespace hearsay
