#include "store/history.h"
#include "tests/cli/run.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {
namespace {

struct Playground {
  Scratch scratch;
  std::string world = (scratch / "world").string();

  Playground() { REQUIRE(hearsay_cli({"simulate", world, "--setting", "islands", "--steps", "30"}).status == 0); }

  [[nodiscard]] std::string folder(std::string_view name) const { return (scratch / name).string(); }
  [[nodiscard]] Outcome play(std::string_view name, const std::string& input, const std::string& steps = "30") const {
    return hearsay_cli({"play", world, folder(name), "person:1", "--at", "2", "--steps", steps}, input);
  }
  [[nodiscard]] std::string digest(std::string_view name) const {
    return to_string(History::open(scratch / name).head().digest);
  }
};

}  // namespace

TEST_CASE("a played life is a history of choices that replays, resumes and forks") {
  const Playground ground;
  const std::string choices = "build\r\n  WAIT \n3\nwalk the\nfound\n";
  const Outcome played = ground.play("played", choices);
  REQUIRE(played.status == 0);
  CHECK(played.err.empty());
  CHECK(contains(played.out, "began building"));
  CHECK(contains(played.out, "founded"));
  CHECK(ground.digest("played") != ground.digest("world"));
  CHECK(hearsay_cli({"verify", ground.folder("played")}).status == 0);
  const History history = History::open(ground.folder("played"));
  CHECK(history.count(history.catalog().find_kind("choice")) == 5);

  REQUIRE(ground.play("shorter", choices, "10").status == 0);
  REQUIRE(hearsay_cli({"simulate", ground.folder("shorter"), "--resume", "--steps", "30"}).status == 0);
  CHECK(ground.digest("shorter") == ground.digest("played"));
  REQUIRE(hearsay_cli({"fork", ground.folder("played"), ground.folder("forked"), "--at", "6"}).status == 0);
  CHECK(ground.digest("forked") == ground.digest("played"));
}

TEST_CASE("a slip at the prompt takes no time, and no choices change nothing") {
  const Playground ground;
  const Outcome played = ground.play("played", "fly\nw\n0\n\nquit\nwait\n");
  CHECK(contains(played.err, "'fly' fits none"));
  CHECK(contains(played.err, "'w' fits several"));
  CHECK(ground.digest("played") == ground.digest("world"));
}

TEST_CASE("only someone alive can be played, and a refusal leaves no fork") {
  const Playground ground;
  for (const char* entity : {"ship:1", "person:90"}) {
    const Outcome outcome = hearsay_cli({"play", ground.world, ground.folder("new"), entity, "--at", "1"});
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "is not someone who is alive"));
    CHECK(!std::filesystem::exists(ground.folder("new")));
  }
}

}  // namespace hearsay::test
