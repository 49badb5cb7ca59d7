#include "cli/pager.h"

#include <csignal>
#include <ostream>

namespace hearsay::cli {

Pager::Pager(const Console& console) : console_(&console) {
  if (console.out_is_terminal) {
    console.out.flush();
    // As git has it: quit if one screen is enough, keep colour, and leave the text on the screen.
    pipe_ =
        popen(R"(export LESS="${LESS-FRX}"; eval "${PAGER:-$(command -v less || command -v more || echo cat)}")", "w");
  }
  if (pipe_ != nullptr) {
    on_broken_pipe_ = std::signal(SIGPIPE, SIG_IGN);  // Quitting the pager must not end a REPL.
  }
}

Pager::~Pager() {
  if (pipe_ != nullptr) {
    pclose(pipe_);
    std::signal(SIGPIPE, on_broken_pipe_);
  }
}

bool Pager::write(std::string_view text) {
  if (pipe_ == nullptr) {
    return (console_->out << text).good();
  }
  return std::fwrite(text.data(), 1, text.size(), pipe_) == text.size();
}

}  // namespace hearsay::cli
