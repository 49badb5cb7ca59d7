#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace hearsay::test {

/// A temporary directory, which goes with it.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
  /// Makes a file, with any folders above it, and gives its path.
  std::filesystem::path write(std::string_view name, std::string_view text) const;

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);
/// A path in the source tree.
std::filesystem::path source_path(std::string_view relative);
/// The report of the `Error` that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);
inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace hearsay::test
