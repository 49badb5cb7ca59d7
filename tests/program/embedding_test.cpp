#include "tests/support/catch.h"
#include "tests/support/shell.h"

namespace hearsay::test {
namespace {

void check_examples(const Shell& shell, const std::string& folder) {
  CHECK(contains(shell.must(folder + "/example_game_loop stepped"), "1845 begins"));
  CHECK(contains(shell.must(folder + "/example_own_events omens"), R"("sign":"comet")"));
  CHECK(contains(shell.must("hearsay log omens --kind prophecy"), "The player foretold 7 years of plenty."));
  CHECK(contains(shell.must(folder + "/example_query stepped 'find ?n where ?n = count { arrival() }, ?n > 0'"), "\t"));
  CHECK(contains(shell.run(folder + "/example_query stepped 'find ?e where ?e: arival()'").output,
                 "did you mean 'arrival'?"));

  const std::string news = shell.must(folder + "/example_watch watched | cut -d: -f2");
  CHECK(contains(news, " married "));
  shell.folder().write("news", news);
  CHECK(shell.must("sort news | uniq --repeated").empty());
}

}  // namespace

TEST_CASE("the examples of embedding run") { check_examples(Shell{}, "\"$HEARSAY_BUILD\"/examples/embedding"); }

TEST_CASE("a separate project builds against an installed Hearsay", "[long]") {
  const Shell shell;
  shell.must("cmake --install \"$HEARSAY_BUILD\" --prefix installed");
  CHECK(contains(shell.must("installed/bin/hearsay --version && cat installed/share/man/man1/hearsay.1"),
                 "simulate HISTORY"));
  shell.must(
      "cmake -G Ninja -S installed/share/doc/hearsay/examples/embedding -B game -DCMAKE_PREFIX_PATH=\"$PWD/installed\" "
      "&& cmake --build game");
  check_examples(shell, "game");
}

}  // namespace hearsay::test
