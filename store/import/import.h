#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/log/catalog.h"
#include "store/writer.h"

// Another program's log, made into a history. See docs/import.md.
//
// One pass over the file learns what it holds and sets its records aside on disk, in sorted runs.
// A second merges the runs and writes the events.
namespace hearsay::importing {

/// Reads the file's `column` under the name `field`.
struct Renaming {
  std::string field;
  std::string column;
};

/// The `date_format` of the numbers by which spreadsheets count days.
inline constexpr std::string_view serial_date_format = "serial";

enum class DecimalMark : char { point = '.', comma = ',' };

enum class Stage : std::uint8_t { reading, writing };

struct Options {
  std::vector<Renaming> renamings;
  std::vector<SourceFile> pack;
  std::optional<std::string> date_format;           ///< As for strptime, or `serial_date_format`.
  std::optional<DecimalMark> decimal_mark;          ///< In CSV. By default, whichever a column's numbers show.
  std::size_t sort_bytes = std::size_t{64} << 20U;  ///< How much of the file is sorted in memory at a time.
  WriterOptions writer;
  /// Told now and then how many bytes have been read, or how many records of `total` written. It may
  /// throw, to give the import up.
  std::function<void(Stage stage, std::uint64_t done, std::uint64_t total)> on_progress;
};

struct Summary {
  std::uint64_t events = 0;
  std::uint64_t entity_records = 0;
  std::size_t kinds = 0;
};

/// Reads JSON Lines, a JSON array or CSV. Errors call the stream `name`, and leave nothing in `folder`.
Summary import_log(const std::filesystem::path& folder, std::istream& stream, const std::string& name,
                   const Options& options = {});

}  // namespace hearsay::importing
