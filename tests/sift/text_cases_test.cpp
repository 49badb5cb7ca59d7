// Runs the cases in the .test files of this folder on harbor.jsonl, so that a new one needs no compiling.
//
//     == its name
//     --at 1901          (optional, as are --about and --limit)
//     find …             (or a stock pattern's name)
//     -- rows            (in any order; or `ordered`, `json` or `told`, which are in order)
//     …                  (for `error`, `plan` and `empty`, lines that the report must hold)
#include <fmt/format.h>

#include <sstream>

#include "core/log/notation.h"
#include "tests/sift/harbor.h"
#include "tests/support/catch.h"

namespace hearsay::test {
namespace {

struct TextCase {
  std::string name;
  sift::Options options;
  std::string program;
  std::string expectation;
  std::vector<std::string> lines;
};

std::vector<TextCase> text_cases_in(const std::filesystem::path& file) {
  std::vector<TextCase> cases;
  std::istringstream lines{read_file(file)};
  for (std::string line; std::getline(lines, line);) {
    const std::string rest = line.substr(line.find(' ') + 1);
    if (line.starts_with("== ")) {
      cases.push_back({rest});
    } else if (line.starts_with("--at ")) {
      cases.back().options.at = parse_time(rest, Clock::calendar, Bound::upper);
    } else if (line.starts_with("--about ")) {
      cases.back().options.about = harbor().facts.resolve(rest);
    } else if (line.starts_with("--limit ")) {
      cases.back().options.limit = std::stoi(rest);
    } else if (line.starts_with("-- ")) {
      cases.back().expectation = rest;
    } else if (!line.empty() && cases.back().expectation.empty()) {
      cases.back().program += (cases.back().program.empty() ? "" : "\n") + line;
    } else if (!line.empty()) {
      cases.back().lines.push_back(line);
    }
  }
  return cases;
}

sift::Query query_of(const TextCase& one) {
  return contains(one.program, " ") ? harbor().library.prepare({"", one.program}, one.options)
                                    : harbor().library.prepare_pattern(one.program, one.options);
}

std::string report_of(const TextCase& one) {
  if (one.expectation == "error") {
    return error_of([&] { query_of(one); });
  }
  return one.expectation == "plan" ? query_of(one).analyze() : query_of(one).why_empty();
}

void check_rows(TextCase one) {
  sift::Query query = query_of(one);
  std::vector<std::string> rows;
  query.run([&](const sift::Row& row) {
    const std::string told = fmt::format("{}{}{}", row.text, row.rare.empty() ? "" : " / ", fmt::join(row.rare, " / "));
    rows.push_back(one.expectation == "told" ? told : cells_of(query, row));
    rows.back() = one.expectation == "json" ? query.to_json(row) : rows.back();
    return true;
  });
  if (one.expectation == "rows") {
    std::ranges::sort(rows);
    std::ranges::sort(one.lines);
  }
  CHECK(rows == one.lines);
}

}  // namespace

TEST_CASE("the text cases give what they say") {
  for (const auto& entry : std::filesystem::directory_iterator{source_path("tests/sift")}) {
    for (const TextCase& one :
         entry.path().extension() == ".test" ? text_cases_in(entry.path()) : std::vector<TextCase>{}) {
      CAPTURE(entry.path().filename(), one.name, one.program);
      if (one.expectation == "error" || one.expectation == "plan" || one.expectation == "empty") {
        REQUIRE_FALSE(one.lines.empty());
        const std::string report = report_of(one);
        for (const std::string& line : one.lines) {
          CAPTURE(report, line);
          CHECK(contains(report, line));
        }
      } else {
        CHECK_NOTHROW(check_rows(one));
      }
    }
  }
}

}  // namespace hearsay::test
