#include "tests/support/shell.h"

#include "core/log/error.h"

namespace hearsay::test {

std::filesystem::path program_path() { return HEARSAY_BUILD_DIR "/hearsay"; }

std::vector<std::string> Shell::words_for(const std::string& line) const {
  return {"bash", "-c",           R"(cd "$1" && HEARSAY_BUILD="$2" PATH="$2:$PATH" exec bash -c "$3")",
          "bash", folder_.path(), program_path().parent_path(),
          line};
}

Shell::Result Shell::run(const std::string& line) const {
  Child child{words_for(line)};
  const int status = child.wait();
  return {status, child.output()};
}

std::string Shell::must(const std::string& line) const {
  Result result = run(line);
  if (result.status != 0) {
    throw Error{"`" + line + "` exited with " + std::to_string(result.status) + ":\n" + result.output};
  }
  return std::move(result.output);
}

}  // namespace hearsay::test
