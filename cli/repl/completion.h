#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cli/command.h"
#include "cli/repl/line_source.h"
#include "query/sift.h"
#include "store/facts.h"

namespace hearsay::cli {

/// All that can be named at the prompt.
struct Vocabulary {
  const Facts& facts;
  const sift::Library& library;
  std::span<const Command> commands;
};

/// The ways to finish the last word of a statement, sorted.
Completions complete_statement(std::string_view statement, const Vocabulary& vocabulary);

}  // namespace hearsay::cli
