#include "query/run/batch.h"

namespace hearsay::sift {

void BatchMaker::copy(const Batch& from) {
  batch_ = from;
  used_ = 0;
}

void BatchMaker::pick(const Batch& from, std::span<const std::uint32_t> rows) {
  batch_.size = rows.size();
  batch_.columns.clear();
  used_ = 0;
  for (const Batch::Column& column : from.columns) {
    std::ranges::transform(rows, add(column.slot).begin(),
                           [values = column.values](std::uint32_t row) { return values[row]; });
  }
}

std::span<Value> BatchMaker::add(Value* slot) {
  room_.resize(std::max(room_.size(), ++used_));
  std::vector<Value>& values = room_[used_ - 1];
  values.resize(std::max(values.size(), batch_.size));
  batch_.columns.push_back({slot, values.data()});
  return std::span{values}.first(batch_.size);
}

}  // namespace hearsay::sift
