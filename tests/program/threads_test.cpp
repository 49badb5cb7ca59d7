// Commands that use threads. `./dev threads` runs the tests with this tag under TSan, which fails a command that races.
#include <fstream>

#include "tests/support/catch.h"
#include "tests/support/sample_log.h"
#include "tests/support/shell.h"

namespace hearsay::test {

TEST_CASE("diff counts two histories, or two dates, side by side", "[threads][long]") {
  const Shell shell;
  shell.must("hearsay simulate town --until 1850 --threads 2");
  shell.must("hearsay fork town other --at 1848 --days-per-year 4 --threads 2");
  for (const char* command : {"hearsay diff town other", "hearsay diff town --from 1845 --to 1849"}) {
    const Shell::Result result = shell.run(command);
    CAPTURE(result.output);
    CHECK(result.status == 1);
    CHECK(contains(result.output, "population"));
  }
}

TEST_CASE("an import is the same on any number of threads", "[threads][long]") {
  const Shell shell;
  {
    std::ofstream log{shell.folder() / "log.csv"};
    write_sample_log(log, 400'000);
  }
  shell.must(
      "hearsay import one log.csv --threads 1 && hearsay import two log.csv --threads 2 && hearsay diff one two");
}

}  // namespace hearsay::test
