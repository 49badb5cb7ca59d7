#pragma once

#include <cstddef>
#include <functional>

#include "store/import/input.h"
#include "store/import/record.h"

namespace hearsay::importing {

using RecordSink = std::function<void(const Record&)>;

/// Whether the input starts as JSON Lines or a JSON array does.
bool looks_like_json(const Input& input);
/// Objects one after another, or in one array. Either may spread an object over several lines.
void read_json(Input& input, Columns& columns, const RecordSink& take);

/// How a file of CSV is laid out.
struct CsvLayout {
  char separator = ',';
  std::size_t header_offset = 0;  ///< Anything before the header is a title.
};
/// The header is the first line that, under some separator, names the column `kind` or `entity`.
CsvLayout find_csv_layout(Input& input, const Columns& columns);
void read_csv(Input& input, CsvLayout layout, Columns& columns, const RecordSink& take);

}  // namespace hearsay::importing
