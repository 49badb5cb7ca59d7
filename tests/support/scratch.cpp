#include "tests/support/scratch.h"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "core/log/error.h"

namespace hearsay::test {

Scratch::Scratch() {
  std::string name = (std::filesystem::temp_directory_path() / "hearsay-test-XXXXXX").string();
  invariant(mkdtemp(name.data()) != nullptr, "a temporary directory can be made");
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Scratch::write(std::string_view name, std::string_view text) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream{file, std::ios::binary} << text;
  return file;
}

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream{path, std::ios::binary}.rdbuf();
  return text.str();
}

std::filesystem::path source_path(std::string_view relative) {
  return std::filesystem::path{HEARSAY_SOURCE_DIR} / relative;
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace hearsay::test
