// What the real program does when it is killed, interrupted or short of disk.
#include <chrono>
#include <csignal>
#include <fstream>
#include <thread>

#include "core/log/dice.h"
#include "store/folder.h"
#include "store/history.h"
#include "tests/support/catch.h"
#include "tests/support/sample_log.h"
#include "tests/support/shell.h"

namespace hearsay::test {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr int kills_per_command = 50;
constexpr const char* simulate_town = "hearsay simulate made --until 1856";

std::string digest_in(const Shell& shell, std::string_view name) {
  return to_string(History::open(shell.folder() / name).head().digest);
}

// Runs a command that writes "made" once to its end, which it keeps as "whole". Then kills it at random
// points of that time, and has `recover` check and finish what each kill left.
void kill_at_random(const Shell& shell, const std::string& command, const std::function<void()>& recover) {
  const auto start = Clock::now();
  shell.must(command);
  const auto whole_run = Clock::now() - start;
  shell.must("mv made whole");
  Dice dice{1, 0, Key{}, "kill"};
  for (int round = 0; round < kills_per_command; ++round) {
    CAPTURE(round);
    {
      const Child victim{shell.words_for(command)};
      std::this_thread::sleep_for(whole_run * dice.unit());
    }
    recover();
    fs::remove_all(shell.folder() / "made");
  }
}

// A run that is killed before its first commit has made nothing, and is simply started again.
void resume_or_restart(const Shell& shell, const std::string& command) {
  if (fs::exists(shell.folder() / "made")) {
    shell.must("hearsay verify made && hearsay simulate made --resume");
  } else {
    shell.must(command);
  }
  CHECK(digest_in(shell, "made") == digest_in(shell, "whole"));
}

void write_log_to_import(const Shell& shell) {
  std::ofstream log{shell.folder() / "log.csv"};
  write_sample_log(log, 150'000);
}

std::size_t entries_in(const fs::path& folder) {
  return static_cast<std::size_t>(std::distance(fs::directory_iterator{folder}, {}));
}

}  // namespace

TEST_CASE("simulate, killed at random points, resumes to the same digest", "[long]") {
  const Shell shell;
  kill_at_random(shell, simulate_town, [&] { resume_or_restart(shell, simulate_town); });
}

TEST_CASE("fork, killed at random points, resumes to the same digest and leaves its parent alone", "[long]") {
  const Shell shell;
  const std::string parent_files =
      shell.must(std::string{simulate_town} + " >/dev/null && mv made parent && cksum parent/*");
  const std::string fork = "hearsay fork parent made --at 1850 --days-per-year 6";
  kill_at_random(shell, fork, [&] { resume_or_restart(shell, fork); });
  CHECK(shell.must("cksum parent/*") == parent_files);
}

TEST_CASE("import, killed at random points, leaves a whole history or none", "[long]") {
  const Shell shell;
  write_log_to_import(shell);
  const std::string import = "hearsay import made log.csv";
  kill_at_random(shell, import, [&] {
    shell.must(fs::exists(shell.folder() / "made") ? "hearsay verify made" : import);
    CHECK(digest_in(shell, "made") == digest_in(shell, "whole"));
    CHECK(entries_in(shell.folder().path()) == 3);
  });
}

TEST_CASE("sweep, killed at random points, resumes to the same results", "[long]") {
  const Shell shell;
  const std::string options =
      " -e 'find ?p where arrival(person: ?p)' --seeds 1..4 --until 1842 --format jsonl 2>/dev/null";
  const std::string expected = shell.must("hearsay sweep unbroken" + options);
  const std::string sweep = "exec hearsay sweep made" + options;
  kill_at_random(shell, sweep, [&] { CHECK(shell.must(sweep) == expected); });
}

TEST_CASE("a full disk stops a run with an error, and it resumes once there is room") {
  const Shell shell;
  shell.must(std::string{simulate_town} + " && mv made whole");
  const std::uint64_t largest = std::stoull(shell.must("stat -c %s whole/* | sort -n | tail -n 1"));
  for (const std::uint64_t room : {std::uint64_t{1'000}, largest / 4, largest * 9 / 10}) {
    Child starved{shell.words_for(simulate_town), room};
    CHECK(starved.wait() == 2);
    CHECK(contains(starved.output(), "error: "));
    resume_or_restart(shell, simulate_town);
    fs::remove_all(shell.folder() / "made");
  }
}

TEST_CASE("a full disk stops an import with an error, and leaves nothing") {
  const Shell shell;
  write_log_to_import(shell);
  Child starved{shell.words_for("hearsay import made log.csv"), 200'000};
  CHECK(starved.wait() == 2);
  CHECK(entries_in(shell.folder().path()) == 1);
}

TEST_CASE("an export that fails leaves the file that it was to replace") {
  const Shell shell;
  shell.must("hearsay simulate made --until 1841 && echo old >out && chmod 600 out");
  Child starved{shell.words_for("hearsay export made --as jsonl -o out"), 10'000};
  CHECK(starved.wait() == 2);
  CHECK(shell.must("ls -A && cat out") == "made\nout\nold\n");
  CHECK(shell.must("hearsay export made 1 --as csv -o out && stat -c %a out && head -c 3 out") == "600\nid,");
}

TEST_CASE("output that cannot be written is an error, and a closed pipe is not") {
  const Shell shell;
  shell.must("hearsay simulate made --until 1841");
  CHECK(shell.run("hearsay log made --format jsonl >/dev/full").status == 2);
  CHECK(shell.must("hearsay log made --format jsonl | head -c 1") == "{");
}

TEST_CASE("Ctrl-C keeps all that has run, and says how to go on") {
  const Shell shell;
  Child run{shell.words_for("hearsay simulate made")};
  while (run.is_running() && (!is_history(shell.folder() / "made") || read_marker(shell.folder() / "made") < 2)) {
    std::this_thread::sleep_for(std::chrono::milliseconds{2});
  }
  run.signal(SIGINT);
  CHECK(run.wait() == 2);
  CHECK(contains(run.output(), "--resume"));

  const std::string until = std::to_string(History::open(shell.folder() / "made").end().time.date.year() + 1);
  shell.must("hearsay verify made && hearsay simulate made --resume --until " + until);
  shell.must("hearsay simulate whole --until " + until);
  CHECK(digest_in(shell, "made") == digest_in(shell, "whole"));
}

}  // namespace hearsay::test
