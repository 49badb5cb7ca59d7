#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "cli/session.h"

namespace hearsay::cli {

/// A bar on a terminal's stderr, for work that does not end at once. It wipes itself when it goes.
class Progress {
 public:
  explicit Progress(const Console& console);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Cheap enough to call often: `label` is asked for only when the bar is drawn.
  void update(double fraction, const std::function<std::string()>& label);

 private:
  const Console* console_;
  std::chrono::steady_clock::time_point next_draw_;
  bool drawn_ = false;
};

}  // namespace hearsay::cli
