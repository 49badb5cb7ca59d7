#include "core/settings.h"

#include "core/automata/setting.h"

namespace hearsay {

std::vector<const Setting*> all_settings() { return {&automata::setting()}; }

const Setting* find_setting(std::string_view name) {
  for (const Setting* setting : all_settings()) {
    if (setting->name() == name) {
      return setting;
    }
  }
  return nullptr;
}

}  // namespace hearsay
