#pragma once

#include <algorithm>
#include <vector>

namespace hearsay::islands {

/// The first row whose member has that value, or null.
template <class Row, class Value>
const Row* row_with(const std::vector<Row>& rows, Value Row::* member, Value value) {
  const auto found = std::ranges::find(rows, value, member);
  return found == rows.end() ? nullptr : &*found;
}

}  // namespace hearsay::islands
