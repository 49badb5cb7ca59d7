#include "core/settings.h"

#include "core/automata/setting.h"
#include "core/islands/setting.h"
#include "core/town/setting.h"

namespace hearsay {

std::vector<const Setting*> all_settings() {
  return {&town::town_setting(), &islands::setting(), &automata::setting()};
}

const Setting* find_setting(std::string_view name) {
  for (const Setting* setting : all_settings()) {
    if (setting->name() == name) {
      return setting;
    }
  }
  return nullptr;
}

}  // namespace hearsay
