// Any text is either refused with an `Error`, or is a query that can be planned, explained and run.
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <future>
#include <sstream>
#include <string>

#include "core/log/error.h"
#include "query/sift.h"
#include "store/import/import.h"
#include "tests/support/scratch.h"

namespace {

using namespace hearsay;

History small_history(const std::filesystem::path& folder) {
  std::istringstream stream{test::read_file(test::source_path("tests/sift/harbor.jsonl"))};
  importing::import_log(folder, stream, "harbor", {.writer = {.segment_events = 4}});
  return History::open(folder);
}

void use(sift::Query query) {
  invariant(!query.explain().empty(), "a query has a plan");
  const std::uint64_t rows = query.run([&](const sift::Row& row) {
    for (const sift::Cell& cell : row.cells) {
      std::ignore = query.to_words(cell, row);
    }
    return !query.to_json(row).empty();
  });
  invariant(rows > 0 || !query.why_empty().empty(), "a query without rows says why");
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's entry point
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const test::Scratch scratch;
  static const History history = small_history(scratch / "history");
  static const Facts facts{history, nullptr};
  static const sift::Library library{facts};
  const std::string text{data, data + size};
  std::atomic<bool> cancel{false};
  try {
    sift::Query query = library.prepare({"", text}, {.limit = 100, .cancel = &cancel, .memory_budget = 16 << 20});
    invariant(sift::completeness(text) != sift::Completeness::malformed, "what can be prepared is well formed");
    // A join may rightly take any time, but it must stop when it is told to.
    std::future<void> run = std::async(std::launch::async, use, std::move(query));
    cancel = run.wait_for(std::chrono::milliseconds{200}) == std::future_status::timeout;
    run.get();
  } catch (const Error& error) {
    invariant(!error.message().empty(), "a refusal gives its reason");
  }
  return 0;
}
