#include <chrono>
#include <csignal>
#include <thread>

#include "tests/cli/run.h"
#include "tests/support/catch.h"
#include "tests/support/shell.h"

namespace hearsay::test {
namespace {

using Catch::Contains;

std::vector<std::string> crab_sweep(const std::string& folder, std::vector<std::string> more,
                                    const std::string& steps = "60") {
  more.insert(more.begin(), {"sweep", folder, "-e", "find ?e where ?e: any()", "--steps", steps, "--setting",
                             source_path("examples/automata/crabs.world")});
  return more;
}

TEST_CASE("sweep: shards, and a sweep that is killed, end as one plain run does") {
  const Scratch scratch;
  const std::vector<std::string> all{"--seeds", "1..12", "--format", "jsonl"};
  const Outcome plain = hearsay_cli(crab_sweep(scratch / "plain", all));
  REQUIRE(std::ranges::count(plain.out, '\n') == 12);

  for (const char* shard : {"1/2", "2/2"}) {
    CHECK(hearsay_cli(crab_sweep(scratch / "sharded", {"--seeds", "1..12", "--shard", shard})).status == 0);
    CHECK(hearsay_cli({"diff", scratch / "plain", scratch / "sharded"}).status == (shard[0] == '1' ? 1 : 0));
  }

  std::vector<std::string> words = crab_sweep(scratch / "killed", all);
  words.insert(words.begin(), program_path());
  Child child{words};
  while (child.is_running() && !std::filesystem::exists(scratch / "killed/results/3.json")) {
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  child.signal(SIGKILL);
  child.wait();
  CHECK(hearsay_cli(crab_sweep(scratch / "killed", all)).out == plain.out);
}

TEST_CASE("sweep: the best seeds are kept, and diff shows what a change did") {
  const Scratch scratch;
  CHECK_THAT(hearsay_cli(crab_sweep(scratch / "short", {"--seeds", "1..3", "--keep", "1"})).out,
             Contains("3 of 3 seeds matched") && Contains("short/histories/"));
  hearsay_cli(crab_sweep(scratch / "long", {"--seeds", "1..3"}, "90"));
  CHECK_THAT(hearsay_cli({"diff", scratch / "short", scratch / "long"}).out, Contains("query") && Contains("change"));
  CHECK_THAT(hearsay_cli({"diff", scratch / "short", scratch / "long", "--format", "json"}).out,
             Contains(R"({"identical":false,"figures":{"events":)"));
}

TEST_CASE("sweep: a bad range or shard is refused") {
  const Scratch scratch;
  CHECK_THAT(hearsay_cli(crab_sweep(scratch / "s", {"--seeds", "9..1"})).err, Contains("1..100"));
  CHECK_THAT(hearsay_cli(crab_sweep(scratch / "s", {"--seeds", "0..18446744073709551615"})).err, Contains("1,000,000"));
  CHECK_THAT(hearsay_cli(crab_sweep(scratch / "s", {"--seeds", "1..2", "--shard", "0/2"})).err,
             Contains("from 1 to N"));
  CHECK_THAT(hearsay_cli(crab_sweep(scratch / "s", {"--seeds", "1..1000001"})).err, Contains("1,000,000"));
  CHECK_THAT(hearsay_cli(crab_sweep(scratch / "s", {"--seeds", "1..2", "--threads", "1025"})).err, Contains("1,024"));
  CHECK(std::filesystem::is_empty(scratch.path()));
  CHECK(hearsay_cli(crab_sweep(scratch / "s", {"--seeds", "1..1000000", "--shard", "7/1000000", "--threads", "1024"}))
            .status == 0);
}

}  // namespace
}  // namespace hearsay::test
