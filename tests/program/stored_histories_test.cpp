// Histories that earlier releases stored. They are never made again: a new format adds a folder beside them.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/shell.h"

namespace hearsay::test {

TEST_CASE("every stored history opens whole, with the digest that it was stored with") {
  const Shell shell;
  const auto expected = nlohmann::json::parse(read_file(source_path("tests/histories/digests.json")));
  REQUIRE(expected.size() >= 4);
  for (const auto& [name, digest] : expected.items()) {
    CAPTURE(name);
    const std::string history = "'" + source_path("tests/histories/" + name).string() + "'";
    CHECK(nlohmann::json::parse(shell.must("hearsay info --format json " + history))["digest"] == digest);
    CHECK(shell.run("hearsay verify " + history).status == 0);
    CHECK(shell.run("hearsay show " + history).status == 0);
    CHECK(shell.run("hearsay sift " + history).status == 0);
  }
}

// A setting that no longer passes has changed its events, or needs content that a stored history lacks. If that is
// meant, raise its `rules_version`.
TEST_CASE("a stored history resumes and forks as it did in the release that stored it") {
  const auto [name, parting, end, digest] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"town", "1840", "--until 1846", "ea164af26efdc0c6"},
      {"islands", "10", "--until 40", "4ee4f123340a7fa5"},
      {"crabs", "30", "--steps 120", "3bb4ae621646f1b6"},
  }));
  CAPTURE(name);
  const Shell shell;
  shell.must(fmt::format("cp -r '{}' old", source_path("tests/histories/format-1/" + name).string()));
  CHECK(contains(shell.must(fmt::format("hearsay fork old forked --at {} {}", parting, end)), digest));
  CHECK(contains(shell.must("hearsay simulate old --resume " + end), digest));
  CHECK(shell.run("hearsay verify old").status == 0);
}

}  // namespace hearsay::test
