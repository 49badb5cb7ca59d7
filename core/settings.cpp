#include "core/settings.h"

namespace hearsay {

std::vector<const Setting*> all_settings() { return {}; }

const Setting* find_setting(std::string_view name) {
  for (const Setting* setting : all_settings()) {
    if (setting->name() == name) {
      return setting;
    }
  }
  return nullptr;
}

}  // namespace hearsay
