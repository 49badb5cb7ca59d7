#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "query/curate/reader.h"

namespace hearsay::curate {

/// `x` and `y` are its top left corner, and `y` grows downward.
struct Rectangle {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

/// Everything that has the attributes `x` and `y` at one moment.
struct Map {
  struct Feature {
    Named thing;
    std::string type;  ///< Its `type` attribute, or else its type of entity.
    Rectangle area;    ///< A point has no width or height.
  };

  /// Streets and open land are drawn quietly, so that what stands on them shows.
  enum class Look : std::uint8_t { thing, ground, line };
  struct FeatureType {
    std::string name;
    Look look = Look::thing;
  };

  Rectangle bounds;
  std::vector<Feature> features;   ///< The largest first, which is the order to draw them in.
  std::vector<FeatureType> types;  ///< The most common first.
};
Map map_at(const Reader& reader, Moment moment);

/// A map in characters.
struct TextMap {
  std::vector<std::string> rows;
  std::vector<std::pair<char, std::string>> legend;
};
TextMap draw_in_text(const Map& map, std::size_t columns);

}  // namespace hearsay::curate
