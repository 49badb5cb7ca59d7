// The explorer's server, asked as its pages ask it. The pages themselves are tested in cli/explorer/web/test.
#include <chrono>
#include <csignal>
#include <thread>

#include "tests/support/catch.h"
#include "tests/support/shell.h"

namespace hearsay::test {
namespace {

class Explorer {
 public:
  Explorer(const Shell& shell, const std::string& histories)
      : server_(shell.words_for("hearsay serve --port 0 " + histories)) {
    while (server_.is_running() && !contains(server_.output(), " in a browser")) {
      std::this_thread::sleep_for(std::chrono::milliseconds{2});
    }
    const std::string said = server_.output();
    REQUIRE(said.starts_with("Open http://"));
    address_ = said.substr(5, said.find(" in a browser") - 5);
  }

  /// The command that asks it something.
  [[nodiscard]] std::string asking(const std::string& question, const std::string& options = {}) const {
    return "curl -sS --noproxy '*' -H 'Content-Type: text/plain' " + options + " '" + address_ + "api/" + question +
           "'";
  }

  void stop() {
    server_.signal(SIGINT);
    const int status = server_.wait();
    CAPTURE(server_.output());
    CHECK(status == 0);
  }

 private:
  Child server_;
  std::string address_;
};

}  // namespace

TEST_CASE("the explorer answers many questions at once as it does each alone", "[threads][long]") {
  const Shell shell;
  shell.must("hearsay simulate town --until 1850 && hearsay simulate other --until 1841 --seed 2");
  Explorer explorer{shell, "town other"};
  std::vector<std::string> questions{
      explorer.asking("sift", "-d 'find ?a, count where interaction(actor: ?a)'"), explorer.asking("sift", "-d rumour"),
      explorer.asking("tale", "-d '[9000]'"),
      explorer.asking("export?as=md", R"(-d '[{"text": "A story", "events": [9000]}]')")};
  for (const char* question : {"histories", "world?at=1845", "search?name=an", "diff?left=0&right=1",
                               "entity?entity=person:3", "life?entity=person:3", "mind?entity=person:3&at=1845",
                               "events?about=person:3", "event?id=9000", "links?id=9000", "best?pattern=rumour"}) {
    questions.push_back(explorer.asking(question));
  }
  std::string at_once;
  for (std::size_t n = 0; n < 2 * questions.size(); ++n) {
    at_once += questions[n % questions.size()] + " >answer" + std::to_string(n) + " & ";
  }
  shell.must(at_once + explorer.asking("cancel?ticket=none") + "; wait");
  for (std::size_t n = 0; n < questions.size(); ++n) {
    CAPTURE(questions[n]);
    const std::string alone = shell.must(questions[n]);
    CHECK_FALSE(contains(alone, "\"message\":"));
    for (const std::size_t asked : {n, n + questions.size()}) {
      CHECK((read_file(shell.folder() / ("answer" + std::to_string(asked))) == alone));
    }
  }
  explorer.stop();
}

TEST_CASE("the explorer takes a request of 4 MiB, and none that is larger or hides its size") {
  const Shell shell;
  shell.must("printf 'kind\\nwave' | hearsay import log - && printf '%-4194304s' [1] >most && cat most <(echo) >more");
  Explorer explorer{shell, "log"};
  CHECK(contains(shell.must(explorer.asking("tale", "--data-binary @most")), "wave"));
  CHECK(contains(shell.must(explorer.asking("tale", "--data-binary @more")), "limit of 4 MiB"));
  CHECK(contains(shell.run(explorer.asking("tale", "-d [1] -H 'Transfer-Encoding: chunked'")).output, "only its own"));
  explorer.stop();
}

TEST_CASE("the explorer tells and exports as much as its limits say, and no more") {
  const Shell shell;
  shell.must("(echo kind; yes wave | head -n 10001) | hearsay import log -");
  Explorer explorer{shell, "log"};
  const auto tale_of = [&](const std::string& count) {
    return shell.must("echo [$(seq -s, " + count + ")] | " + explorer.asking("tale", "-d @-"));
  };
  CHECK(contains(tale_of("10000"), "wave"));
  CHECK(contains(tale_of("10001"), "at most 10,000 events"));
  const auto export_of = [&](const std::string& count) {
    return shell.must(R"(echo "[$(seq -s, -f '{"text": "", "events": [%g]}' )" + count + ")]\" | " +
                      explorer.asking("export?as=csv", "-d @-"));
  };
  CHECK(contains(export_of("1000"), "\n1000,"));
  CHECK(contains(export_of("1001"), "at most 1,000 stories"));
  explorer.stop();
}

}  // namespace hearsay::test
