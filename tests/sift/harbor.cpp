#include "tests/sift/harbor.h"

#include <sstream>

#include "store/import/import.h"

namespace hearsay::test {
namespace {

History imported(const std::filesystem::path& folder, const SourceFile& log, const importing::Options& options) {
  std::istringstream stream{log.text};
  importing::import_log(folder, stream, log.name, options);
  return History::open(folder);
}

constexpr const char* harbor_words = R"(
kinds.slight.tags = ["harm"]
kinds.shove.tags = ["harm"]
)";

constexpr const char* harbor_patterns = R"(
fact aboard(?p) from board(actor: ?p) until land(actor: ?p)

pattern lent(?a, ?b) { loan(actor: ?a, target: ?b) }

# Each has wronged
# the other.
pattern feud({?a, ?b}) {
  ?first: @harm(actor: ?a, target: ?b) then ?second: @harm(actor: ?b, target: ?a)
  tell "{?a} wronged {?b} in {?first.year}, and got {?a:their} answer in {?second.year}."
}

pattern big_loan(?a, ?b) {
  ?e: loan(actor: ?a, target: ?b, amount: ?n)
  notable ?n as "a loan of {}"
  tell "{?a} lent {?b} {?n}."
}

pattern grim(?a) { { lent(?a, _) } or { loan(actor: ?a, mood: grim) } }
)";

}  // namespace

SiftedLog::SiftedLog(const SourceFile& log, std::vector<SourceFile> pack, std::uint32_t segment_events)
    : history(
          imported(scratch_ / "history", log, {.pack = std::move(pack), .writer = {.segment_events = segment_events}})),
      facts(history, nullptr),
      library(facts) {}

const SiftedLog& harbor() {
  static const SiftedLog log{{"log.jsonl", read_file(source_path("tests/sift/harbor.jsonl"))},
                             {{"words.toml", harbor_words}, {"stock.sift", harbor_patterns}},
                             4};
  return log;
}

std::string cells_of(const sift::Query& query, const sift::Row& row) {
  std::string text;
  for (const sift::Cell& cell : row.cells) {
    text += (text.empty() ? "" : " ") + query.to_plain(cell);
  }
  return text;
}

std::vector<std::string> rows_of(sift::Query query) {
  std::vector<std::string> rows;
  query.run([&](const sift::Row& row) {
    rows.push_back(cells_of(query, row));
    return true;
  });
  return rows;
}

std::vector<std::string> json_rows_of(sift::Query query) {
  std::vector<std::string> rows;
  query.run([&](const sift::Row& row) {
    rows.push_back(query.to_json(row));
    return true;
  });
  return rows;
}

std::string refusal_of(const std::string& text, const sift::Options& options) {
  return error_of([&] { rows_of(harbor().library.prepare({"", text}, options)); });
}

}  // namespace hearsay::test
