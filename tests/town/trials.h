#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "core/town/setting.h"
#include "tests/support/setting_checks.h"

namespace hearsay::test {

/// The town with knowledge off, and any more `KEY=VALUE` settings.
inline Trial town_trial(std::uint64_t seed, std::string until, std::initializer_list<std::string_view> settings = {}) {
  Trial trial{.setting = town::town_setting(), .until = std::move(until), .seed = seed};
  trial.overlays.push_back(setting_as_file("knowledge.mode=off"));
  for (const std::string_view setting : settings) {
    trial.overlays.push_back(setting_as_file(setting));
  }
  return trial;
}

}  // namespace hearsay::test
