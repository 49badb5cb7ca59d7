#include "query/curate/map.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace hearsay::curate {
namespace {

std::optional<Map::Feature> feature_of(const Reader& reader, Entity entity, Moment moment) {
  const auto attribute = [&](std::string_view name) { return reader.facts().attribute(entity, name, moment); };
  const auto extent = [&](std::string_view name) {
    return attribute(name).is_number() ? std::max(attribute(name).number(), 0.0) : 0.0;
  };
  if (!attribute("x").is_number() || !attribute("y").is_number()) {
    return std::nullopt;
  }
  Map::Feature feature{
      .thing = reader.narrator().named(entity, moment),
      .type = attribute("type").present() ? reader.narrator().words(attribute("type"), moment).text()
                                          : reader.catalog().entity_types().at(entity.type),
      .area = {attribute("x").number(), attribute("y").number(), extent("width"), extent("height")},
  };
  const Rectangle& area = feature.area;
  if (constexpr double farthest = 1e100;
      std::max({std::abs(area.x), std::abs(area.y), area.width, area.height}) > farthest) {
    throw Error{"the place or size of " + feature.thing.name + " is past the limit of 1e100 for a map"};
  }
  return feature;
}

Rectangle around(Rectangle one, Rectangle other) {
  const double x = std::min(one.x, other.x);
  const double y = std::min(one.y, other.y);
  return {x, y, std::max(one.x + one.width, other.x + other.width) - x,
          std::max(one.y + one.height, other.y + other.height) - y};
}

std::vector<Map::FeatureType> types_on(const Map& map) {
  constexpr double least_length_of_a_line = 6;  // Times its width.
  constexpr double least_share_of_ground = 0.2;
  struct Coverage {
    std::size_t count = 0;
    std::size_t lines = 0;
    double area = 0;
  };
  std::map<std::string, Coverage> coverages;
  for (const auto& [thing, type, area] : map.features) {
    Coverage& coverage = coverages[type];
    ++coverage.count;
    coverage.lines +=
        std::max(area.width, area.height) > least_length_of_a_line * std::min(area.width, area.height) ? 1 : 0;
    coverage.area += area.width * area.height;
  }
  std::vector<Map::FeatureType> types;
  for (const auto& [name, coverage] : coverages) {
    const bool is_ground =
        coverages.size() > 1 && coverage.area > least_share_of_ground * map.bounds.width * map.bounds.height;
    types.push_back({name, is_ground ? Map::Look::ground : Map::Look::thing});
    if (coverage.lines * 2 > coverage.count) {
      types.back().look = Map::Look::line;
    }
  }
  std::ranges::stable_sort(types, std::greater{},
                           [&](const Map::FeatureType& type) { return coverages[type.name].count; });
  return types;
}

/// The first of its own letters that is free, in either case, or else any other mark.
char free_mark(const Map::FeatureType& type, const TextMap& drawn) {
  std::string candidates = std::array{"", ".,:'", "+-"}[static_cast<std::size_t>(type.look)];
  for (const char letter : type.name) {
    if (absl::ascii_isalnum(static_cast<unsigned char>(letter))) {
      candidates += {absl::ascii_tolower(letter), absl::ascii_toupper(letter)};
    }
  }
  for (const char mark : candidates + "0123456789*%&@$=^~XYZQJVWxyzqjvw") {
    if (std::ranges::find(drawn.legend, mark, &std::pair<char, std::string>::first) == drawn.legend.end()) {
      return mark;
    }
  }
  return '?';
}

/// The first and last cells that a stretch covers.
std::pair<std::size_t, std::size_t> cells_covered(double start, double length, double scale, std::size_t count) {
  const auto cell = [&](double position) {
    return static_cast<std::size_t>(std::clamp(position, 0.0, static_cast<double>(count - 1)));
  };
  const std::size_t first = cell(std::round(start * scale));
  return {first, std::max(first, cell(std::round((start + length) * scale) - 1))};
}

}  // namespace

Map map_at(const Reader& reader, Moment moment) {
  Map map;
  const FactId x = reader.catalog().find_attribute("x");
  if (!x) {
    return map;
  }
  const auto table = reader.facts().spells({.fact = x, .first = moment.last, .last = moment.last});
  for (std::size_t row = 0; row < table->spells.size(); ++row) {
    const bool stands = table->spells[row].holds_after(moment.last);
    if (auto feature = stands ? feature_of(reader, table->arguments(row)[0].entity(), moment) : std::nullopt) {
      map.bounds = map.features.empty() ? feature->area : around(map.bounds, feature->area);
      map.features.push_back(std::move(*feature));
    }
  }
  std::ranges::stable_sort(map.features, std::greater{},
                           [](const Map::Feature& feature) { return feature.area.width * feature.area.height; });
  map.types = types_on(map);
  return map;
}

TextMap draw_in_text(const Map& map, std::size_t columns) {
  constexpr double rows_per_column = 0.5;  // A character is about twice as tall as it is wide.
  constexpr double least_extent = 1e-100;  // Any less is drawn as a point.
  TextMap drawn;
  std::map<std::string, char> marks;
  for (const Map::FeatureType& type : map.types) {
    marks[type.name] = free_mark(type, drawn);
    drawn.legend.emplace_back(marks[type.name], type.name);
  }
  const double extent = std::max(map.bounds.width, map.bounds.height);
  const double scale = extent > least_extent ? static_cast<double>(columns) / extent : 0;
  const auto rows = static_cast<std::size_t>(scale > 0 ? std::ceil(map.bounds.height * scale * rows_per_column) : 0);
  drawn.rows.assign(std::max<std::size_t>(rows, 1), std::string(columns, ' '));
  for (const auto& [thing, type, area] : map.features) {
    const auto [left, right] = cells_covered(area.x - map.bounds.x, area.width, scale, columns);
    const auto [top, bottom] =
        cells_covered(area.y - map.bounds.y, area.height, scale * rows_per_column, drawn.rows.size());
    for (std::size_t row = top; row <= bottom; ++row) {
      drawn.rows[row].replace(left, right - left + 1, right - left + 1, marks[type]);
    }
  }
  for (std::string& row : drawn.rows) {
    absl::StripTrailingAsciiWhitespace(&row);
  }
  return drawn;
}

}  // namespace hearsay::curate
