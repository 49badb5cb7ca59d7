#pragma once

#include <string>

#include "tests/support/child.h"
#include "tests/support/scratch.h"

namespace hearsay::test {

/// The built program, for tests that need a process of its own.
std::filesystem::path program_path();

/// A directory in which to type commands as a user would, with the built program on the PATH and
/// its directory in HEARSAY_BUILD.
class Shell {
 public:
  struct Result {
    int status = 0;
    std::string output;  ///< Both streams.
  };

  /// The words that make a `Child` run the line. A line that is one command replaces the shell, so signals reach it.
  [[nodiscard]] std::vector<std::string> words_for(const std::string& line) const;
  [[nodiscard]] Result run(const std::string& line) const;
  /// The line's output. Throws an `Error` unless it exits with 0.
  std::string must(const std::string& line) const;
  [[nodiscard]] const Scratch& folder() const { return folder_; }

 private:
  Scratch folder_;
};

}  // namespace hearsay::test
