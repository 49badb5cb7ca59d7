// Feeds the store's readers bytes that RocksDB's checksums would have let through.
#include <vector>

#include "store/block.h"
#include "store/records.h"

namespace {

void read_block(const hearsay::Bytes& bytes) {
  using namespace hearsay;
  // A block may rightly claim millions of equal cells, and unpacking them finds nothing.
  constexpr std::size_t most_cells = 100'000;
  const Block block{bytes};
  if (block.rows() > most_cells) {
    return;
  }
  std::ignore = block.ids().unpacked<std::uint32_t>();
  for (std::size_t field = 0; field < 8; ++field) {
    if (const ColumnView column = block.column(field); column.cell_count() <= most_cells) {
      std::vector<Value> cells(column.cell_count());
      column.decode(cells);
      std::ignore = column.lengths().unpacked<std::int64_t>();
    }
  }
}

template <class Read>
void try_reading(const hearsay::Bytes& bytes, Read read) {
  try {
    read(bytes);
  } catch (const hearsay::Error&) {
    return;  // A refusal is a right answer.
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's entry point
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  hearsay::Bytes bytes{reinterpret_cast<const char*>(data), size};
  bytes.reserve(64);  // On the heap, as every stored value is.
  try_reading(bytes, read_block);
  try_reading(bytes, hearsay::read_head);
  try_reading(bytes, hearsay::read_catalog);
  try_reading(bytes, hearsay::read_content);
  return 0;
}
