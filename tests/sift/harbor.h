#pragma once

#include <filesystem>
#include <istream>
#include <string>
#include <vector>

#include "query/sift.h"
#include "tests/support/scratch.h"

namespace hearsay::test {

/// A log, imported in segments of a few events so that every search crosses some.
class SiftedLog {
 public:
  SiftedLog(const std::string& json_lines, std::vector<SourceFile> pack, std::uint32_t segment_events);

 private:
  Scratch scratch_;

 public:
  History history;
  Facts facts;
  sift::Library library;
};

/// The twelve events of harbor.jsonl, with a tag, a fact and some stock patterns.
const SiftedLog& harbor();

/// A row's cells, with spaces between.
std::string cells_of(const sift::Query& query, const sift::Row& row);
std::vector<std::string> rows_of(sift::Query query);

}  // namespace hearsay::test
