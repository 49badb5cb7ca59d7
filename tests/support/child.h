#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/scratch.h"

namespace hearsay::test {

/// Another process, with its output in a file. It is killed if it outlives this.
class Child {
 public:
  /// With `largest_file`, a write past that many bytes fails, as on a full disk.
  explicit Child(std::vector<std::string> words, std::optional<std::uint64_t> largest_file = {});
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  void signal(int number) const;
  [[nodiscard]] bool is_running();
  /// Its exit status, or 128 plus the signal that ended it.
  int wait();
  /// Both of its streams.
  [[nodiscard]] std::string output() const;
  /// What it used, with any processes that it waited for, once it has ended.
  [[nodiscard]] const rusage& usage() const { return usage_; }

 private:
  void reap(int options);

  Scratch scratch_;
  pid_t id_;
  std::optional<int> status_;
  rusage usage_{};
};

}  // namespace hearsay::test
