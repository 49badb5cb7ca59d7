#include "tests/cli/run.h"

#include <sstream>

#include "cli/command.h"

namespace hearsay::test {

Outcome hearsay_cli(const std::vector<std::string>& words, const std::string& input) {
  std::istringstream in{input};
  std::ostringstream out;
  std::ostringstream err;
  cli::Session session{{in, out, err}};
  const cli::Exit exit = cli::run_command_line(words, session);
  return {static_cast<int>(exit), out.str(), err.str()};
}

}  // namespace hearsay::test
