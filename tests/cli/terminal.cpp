#include "tests/cli/terminal.h"

#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {
namespace {

constexpr int terminal_patience_ms = 30'000;

std::vector<char*> as_c_array(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

}  // namespace

Terminal::Terminal(std::vector<std::string> words, const std::filesystem::path& home) {
  std::vector<std::string> variables{"HOME=" + home.string(),
                                     "TERM=dumb",
                                     "NO_COLOR=1",
                                     "PAGER=cat",
                                     "PATH=/usr/bin:/bin",
                                     "LSAN_OPTIONS=suppressions=" + source_path("tests/cli/libedit.supp").string()};
  const std::vector<char*> arguments = as_c_array(words);
  const std::vector<char*> environment = as_c_array(variables);
  const winsize size{.ws_row = 50, .ws_col = 200};
  process_ = forkpty(&keyboard_, nullptr, nullptr, &size);
  if (process_ == 0) {
    execve(arguments[0], arguments.data(), environment.data());
    _exit(127);
  }
  REQUIRE(process_ > 0);
}

Terminal::~Terminal() {
  if (process_ > 0) {
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }
  close(keyboard_);
}

void Terminal::type(std::string_view keys) const {
  REQUIRE(write(keyboard_, keys.data(), keys.size()) == std::ssize(keys));
}

std::string Terminal::await(std::string_view text) {
  while (screen_.find(text) == std::string::npos) {
    std::array<char, 4096> bytes{};
    pollfd output{.fd = keyboard_, .events = POLLIN};
    const ssize_t count = poll(&output, 1, terminal_patience_ms) > 0 ? read(keyboard_, bytes.data(), bytes.size()) : 0;
    if (count <= 0) {
      FAIL("'" << text << "' never appeared in:\n" << screen_);
    }
    screen_.append(bytes.data(), count);
    std::erase(screen_, '\r');
  }
  std::string shown = screen_.substr(0, screen_.find(text) + text.size());
  screen_.erase(0, shown.size());
  return shown;
}

std::string Terminal::await_prompt(std::string_view prompt) {
  std::string shown = await(prompt);
  termios mode{};
  for (int waited_ms = 0;
       waited_ms < terminal_patience_ms && tcgetattr(keyboard_, &mode) == 0 && (mode.c_lflag & ICANON) != 0;
       ++waited_ms) {
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return shown;
}

int Terminal::exit_status() {
  int status = 0;
  waitpid(std::exchange(process_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace hearsay::test
