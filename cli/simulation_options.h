#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "core/log/setting.h"
#include "store/simulation.h"

// What `simulate`, `fork`, `sweep` and `play` share.
namespace hearsay::cli {

/// `first`, then the options that change content, say where to stop, and give the threads.
std::vector<Parameter> with_run_parameters(std::vector<Parameter> first);
inline constexpr Parameter setting_option{"--setting", "NAME|FILE", "town (the default), islands, or a .world file"};

/// The setting that runs a `.world` file.
inline constexpr std::string_view setting_for_files = "automata";

/// The setting that `--setting` names.
const Setting& setting_of(const Arguments& arguments);
/// The setting that made a history. Throws for one that was imported.
const Setting& setting_of(const History& history);
/// The `.world` file, packs and settings that were given, in the order that they apply.
std::vector<SourceFile> overlays_of(const Arguments& arguments);
RunOptions run_options_of(const Arguments& arguments);

/// Runs to the end with progress, then says what was made and what to try. Ctrl-C stops it cleanly, as an error.
void run_to_end(Simulation& simulation, const std::string& folder, const Arguments& arguments, const Console& console);

}  // namespace hearsay::cli
