#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>

#include "cli/command.h"

int main(int argc, char** argv) {
  using namespace hearsay::cli;
  std::ios::sync_with_stdio(false);
  // A file that outgrows its limit then fails its write, as on a full disk, instead of ending the process.
  std::signal(SIGXFSZ, SIG_IGN);

  const char* const no_colour = std::getenv("NO_COLOR");
  const bool on_terminal = isatty(STDOUT_FILENO) != 0;
  Session session{{.in = std::cin,
                   .out = std::cout,
                   .err = std::cerr,
                   .out_is_terminal = on_terminal,
                   .err_is_terminal = isatty(STDERR_FILENO) != 0,
                   .colour = on_terminal && (no_colour == nullptr || *no_colour == '\0')}};
  return static_cast<int>(run_command_line({argv + 1, argv + argc}, session));
}
