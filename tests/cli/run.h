#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hearsay::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs a command line, without the program's name, in this process. `input` is its standard input.
Outcome hearsay_cli(const std::vector<std::string>& words, const std::string& input = {});

/// The built program, for tests that need a process of its own.
std::filesystem::path program_path();

}  // namespace hearsay::test
