#pragma once

#include <cstdint>

#include "query/run/machine.h"

namespace hearsay::sift {

/// An aggregate, so far.
struct Accumulator {
  long double sum = 0;  ///< Wide, so that the order of matches all but never shows.
  std::uint64_t count = 0;
  Value extreme;

  void add(Summary summary, Value value, const Machine& machine) {
    if (summary == Summary::min || summary == Summary::max) {
      const bool is_better =
          !extreme.present() || std::is_lt(machine.compare(value, extreme)) == (summary == Summary::min);
      extreme = is_better ? value : extreme;
    } else if (summary == Summary::count) {
      ++count;
    } else if (value.is_number()) {
      ++count;
      sum += value.number();
    }
  }

  /// Absent for the mean, least or greatest of nothing.
  [[nodiscard]] Value result(Summary summary) const {
    switch (summary) {
      case Summary::count:
        return Value::of_number(static_cast<double>(count));
      case Summary::sum:
        return Value::of_number(static_cast<double>(sum));
      case Summary::mean:
        return count == 0 ? Value{} : Value::of_number(static_cast<double>(sum) / static_cast<double>(count));
      default:
        return extreme;
    }
  }
};

}  // namespace hearsay::sift
