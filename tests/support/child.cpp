#include "tests/support/child.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace hearsay::test {
namespace {

pid_t launch(std::vector<std::string>& words, const std::filesystem::path& output,
             std::optional<std::uint64_t> largest_file) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);
  const pid_t id = fork();
  if (id == 0) {
    const int file = open(output.c_str(), O_WRONLY | O_CREAT, 0600);
    dup2(file, STDOUT_FILENO);
    dup2(file, STDERR_FILENO);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    if (largest_file) {
      const rlimit limit{*largest_file, *largest_file};
      setrlimit(RLIMIT_FSIZE, &limit);
    }
    execvp(arguments.front(), arguments.data());
    _exit(127);
  }
  return id;
}

}  // namespace

Child::Child(std::vector<std::string> words, std::optional<std::uint64_t> largest_file)
    : id_(launch(words, scratch_ / "output", largest_file)) {}

Child::~Child() {
  signal(SIGKILL);
  wait();
}

void Child::signal(int number) const {
  if (!status_) {
    kill(id_, number);
  }
}

void Child::reap(int options) {
  if (int status = 0; !status_ && wait4(id_, &status, options, &usage_) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
}

bool Child::is_running() {
  reap(WNOHANG);
  return !status_;
}

int Child::wait() {
  reap(0);
  return status_.value_or(-1);
}

std::string Child::output() const { return read_file(scratch_ / "output"); }

}  // namespace hearsay::test
