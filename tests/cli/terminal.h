#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace hearsay::test {

/// A program on a pseudo-terminal of its own, as a person would have it. It is killed if it outlives this.
class Terminal {
 public:
  Terminal(std::vector<std::string> words, const std::filesystem::path& home);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  void type(std::string_view keys) const;
  /// Waits for the text to appear, and gives all that has since the last wait. Fails the test if it never does.
  std::string await(std::string_view text);
  /// Waits for a prompt, and for the line editor to take over the keyboard.
  std::string await_prompt(std::string_view prompt = "hearsay> ");
  int exit_status();

 private:
  int keyboard_ = -1;
  pid_t process_ = 0;
  std::string screen_;
};

}  // namespace hearsay::test
