#pragma once

#include <cstdint>
#include <ostream>

namespace hearsay::test {

/// A log in CSV of 20 equally likely kinds, at 200 events a day. Each of 300 people acts on ten
/// neighbours, often because of the last thing that was done to them.
void write_sample_log(std::ostream& out, std::uint32_t events);

}  // namespace hearsay::test
