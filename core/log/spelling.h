#pragma once

#include <cstddef>
#include <string_view>

namespace hearsay {

/// The edit distance. Swapping two neighbours counts as one slip, since it is the commonest.
std::size_t slips_between(std::string_view a, std::string_view b);

}  // namespace hearsay
