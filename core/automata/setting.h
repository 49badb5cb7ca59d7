#pragma once

#include <vector>

#include "core/log/setting.h"

namespace hearsay {

/// The files in content/ and patterns/.
std::vector<SourceFile> automata_files();

namespace automata {

/// The setting named "automata", which runs the `.world` file among its content.
const Setting& setting();

}  // namespace automata
}  // namespace hearsay
