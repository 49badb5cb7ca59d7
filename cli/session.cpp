#include "cli/session.h"

#include <fmt/format.h>

#include <csignal>
#include <istream>

#include "core/settings.h"

namespace hearsay::cli {
namespace {

// A signal handler can reach nothing but a static.
std::atomic<bool>& interrupted() {
  static constinit std::atomic<bool> flag;
  return flag;
}

void note_signal(int /*signal*/) { interrupted() = true; }

}  // namespace

std::optional<std::string> read_line(std::istream& in) {
  std::string line;
  for (int byte = in.get(); byte != '\n' && byte != EOF; byte = in.get()) {
    if (line.size() == most_typed_bytes) {
      throw Error{fmt::format("a line of input is over the limit of {} KiB", most_typed_bytes >> 10U)};
    }
    line += static_cast<char>(byte);
  }
  if (!in && line.empty()) {
    return std::nullopt;
  }
  if (line.ends_with('\r')) {
    line.pop_back();
  }
  return line.erase(0, line.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

struct Session::Opened {
  explicit Opened(const std::filesystem::path& folder) : history(History::open(folder)) {}

  History history;
  Facts facts{history, find_setting(history.manifest().setting)};
};

Session::Session(Console its_console) : console(its_console) {}
Session::~Session() = default;

const Facts& Session::open(const std::filesystem::path& folder) {
  std::unique_ptr<Opened>& opened = opened_[folder];
  if (!opened) {
    opened = std::make_unique<Opened>(folder);
  }
  return opened->facts;
}

sift::Library& Session::library(const Facts& facts) { return libraries_.try_emplace(&facts, facts).first->second; }

Interruption::Interruption()
    : on_interrupt_(std::signal(SIGINT, note_signal)), on_terminate_(std::signal(SIGTERM, note_signal)) {
  interrupted() = false;
}

Interruption::~Interruption() {
  std::signal(SIGINT, on_interrupt_);
  std::signal(SIGTERM, on_terminate_);
}

const std::atomic<bool>& Interruption::flag() { return interrupted(); }

}  // namespace hearsay::cli
