#pragma once

#include <string>
#include <vector>

#include "query/sift.h"
#include "tests/support/scratch.h"

namespace hearsay::test {

/// A log, imported in segments of a few events so that every search crosses some.
class SiftedLog {
 public:
  SiftedLog(const SourceFile& log, std::vector<SourceFile> pack, std::uint32_t segment_events);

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
/// All that there is to a query's rows, and in their order.
std::vector<std::string> json_rows_of(sift::Query query);
/// The error that a program gets from the harbor, in being prepared or run.
std::string refusal_of(const std::string& text, const sift::Options& options = {});

/// Options under which even the least of jobs is shared among so many threads.
inline sift::Options on_threads(unsigned threads) { return {.threads = threads, .rows_per_thread = 1}; }

}  // namespace hearsay::test
