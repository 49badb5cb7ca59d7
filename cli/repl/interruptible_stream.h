#pragma once

#include <ostream>
#include <streambuf>

#include "cli/session.h"

namespace hearsay::cli {

/// Passes output on until Ctrl-C, and then fails as a closed pipe does, which stops any command that is printing.
class InterruptibleStream : private std::streambuf, public std::ostream {
 public:
  explicit InterruptibleStream(std::ostream& target) : std::ostream(this), target_(target.rdbuf()) {}

 private:
  int overflow(int byte) override { return Interruption::flag() ? EOF : target_->sputc(static_cast<char>(byte)); }
  std::streamsize xsputn(const char* text, std::streamsize length) override {
    return Interruption::flag() ? 0 : target_->sputn(text, length);
  }
  int sync() override { return target_->pubsync(); }

  std::streambuf* target_;
};

}  // namespace hearsay::cli
