#include "cli/session.h"

#include <csignal>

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
