// Any bytes either import as a history that can be read to its end, or are refused and leave nothing.
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <sstream>
#include <string>

#include "core/log/error.h"
#include "store/history.h"
#include "store/import/import.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's entry point
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hearsay;
  const auto folder = std::filesystem::temp_directory_path() / ("hearsay-import-fuzzer-" + std::to_string(getpid()));
  std::istringstream stream{std::string{data, data + size}};
  importing::Summary summary;
  try {
    // Small enough that most inputs are sorted on disk, in several segments.
    summary = importing::import_log(folder, stream, "input", {.sort_bytes = 256, .writer = {.segment_events = 4}});
  } catch (const Error&) {
    invariant(!std::filesystem::exists(folder), "a failed import leaves nothing");
    return 0;
  }
  std::uint64_t events = 0;
  History::open(folder).scan({}, [&](const Event& event) { return event.id.number == ++events; });
  invariant(events == summary.events, "every event can be read back");
  std::filesystem::remove_all(folder);
  return 0;
}
