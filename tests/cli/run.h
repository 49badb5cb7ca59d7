#pragma once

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

}  // namespace hearsay::test
