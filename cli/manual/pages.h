#pragma once

#include <span>
#include <string>

#include "cli/command.h"
#include "core/log/setting.h"

// Reference pages, made from the same tables that the program runs on, so that they cannot go stale.
namespace hearsay::cli {

/// Text as it may stand in a Markdown table.
std::string table_cell(std::string_view text);

std::string commands_page(std::span<const Command> commands);
std::string man_page(std::span<const Command> commands);
std::string bash_completion(std::span<const Command> commands);
/// The kinds and facts of each setting, with its default content.
std::string events_page(std::span<const Setting* const> settings);

}  // namespace hearsay::cli
