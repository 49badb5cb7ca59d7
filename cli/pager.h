#pragma once

#include <cstdio>
#include <string_view>

#include "cli/session.h"

namespace hearsay::cli {

/// Text for the user's pager if the console is a terminal, and otherwise for the console. It waits for the
/// pager to close when it goes.
class Pager {
 public:
  explicit Pager(const Console& console);
  Pager(const Pager&) = delete;
  Pager& operator=(const Pager&) = delete;
  ~Pager();

  /// False once nobody is reading.
  bool write(std::string_view text);

 private:
  const Console* console_;
  std::FILE* pipe_ = nullptr;
  void (*on_broken_pipe_)(int) = nullptr;
};

}  // namespace hearsay::cli
