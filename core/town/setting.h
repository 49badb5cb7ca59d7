#pragma once

#include "core/log/setting.h"
#include "core/town/town.h"

namespace hearsay {
/// The files of `core/town/content/` and `core/town/patterns/`.
std::vector<SourceFile> town_files();
}  // namespace hearsay

namespace hearsay::minds {
class Minds;
}

namespace hearsay::town {

/// An American small town, from 1839.
const Setting& town_setting();

/// The town in a state that `town_setting` made.
const Town& town_of(const State& state);
const minds::Minds& minds_of(const State& state);

}  // namespace hearsay::town
