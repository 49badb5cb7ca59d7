#pragma once

#include <string_view>
#include <vector>

#include "core/log/setting.h"

namespace hearsay {

/// The settings that are built in.
std::vector<const Setting*> all_settings();
/// Null if none has that name, as for an imported history.
const Setting* find_setting(std::string_view name);

}  // namespace hearsay
