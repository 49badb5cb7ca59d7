#include "cli/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace hearsay::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view wipe_line = "\r\x1b[K";

}  // namespace

Progress::Progress(const Console& console) : console_(&console), next_draw_(std::chrono::steady_clock::now() + 500ms) {}

Progress::~Progress() {
  if (drawn_) {
    console_->err << wipe_line << std::flush;
  }
}

void Progress::update(double fraction, const std::function<std::string()>& label) {
  if (!console_->err_is_terminal || std::chrono::steady_clock::now() < next_draw_) {
    return;
  }
  constexpr int width = 24;
  fraction = std::clamp(fraction, 0.0, 1.0);
  const int filled = static_cast<int>(fraction * width);
  console_->err << fmt::format("{}{:█<{}}{:░<{}} {:3.0f}%  {}", wipe_line, "", filled, "", width - filled,
                               fraction * 100, label())
                << std::flush;
  next_draw_ = std::chrono::steady_clock::now() + 100ms;
  drawn_ = true;
}

}  // namespace hearsay::cli
