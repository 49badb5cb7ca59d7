// Histories that earlier releases stored. They are never made again: a new format adds a folder beside them.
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

}  // namespace hearsay::test
