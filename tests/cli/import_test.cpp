#include "tests/cli/run.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {
namespace {

TEST_CASE("import reads standard input, with its options") {
  const Scratch scratch;
  const Outcome imported = hearsay_cli(
      {"import", scratch / "h", "-", "--map", "kind=what", "--date-format", "%d/%m/%Y", "--decimal", "comma"},
      "what;date;sum\ngift;01/02/1900;1,250\n");
  CHECK(contains(imported.err, "1 event of 1 kind"));
  CHECK(hearsay_cli({"log", scratch / "h", "--format", "jsonl"}).out ==
        R"({"id":1,"date":"1900-02-01","kind":"gift","sum":1.25,"causes":[]})"
        "\n");
}

TEST_CASE("import overwrites nothing, and names a file that it cannot read") {
  const Scratch scratch;
  scratch.write("notes/mine.txt", "mine");
  CHECK(hearsay_cli({"import", scratch / "notes", "-"}, "kind\na\n").status == 2);
  CHECK(read_file(scratch / "notes/mine.txt") == "mine");
  CHECK(contains(hearsay_cli({"import", scratch / "h", scratch / "missing.csv"}).err, "missing.csv"));
  CHECK(contains(hearsay_cli({"import", scratch / "h", scratch / "notes"}).err, "directory"));
}

}  // namespace
}  // namespace hearsay::test
