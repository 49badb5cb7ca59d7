#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "core/town/place/place.h"

namespace hearsay::town {
namespace {

constexpr int tract_blocks = 2;
constexpr int lot_size = (Box::block_size - Box::street_width) / 2;

/// A square of the quadtree, in blocks.
struct Square {
  int column = 0;
  int row = 0;
  int size = 1;
};

int blocks_across(int target_population) {
  constexpr int residents_per_block = 3;
  int blocks = 3 * tract_blocks;
  while (blocks * blocks * residents_per_block < target_population) {
    blocks += tract_blocks;
  }
  return blocks;
}

std::string ordinal(int number) {
  const int last = number % 100 / 10 == 1 ? 0 : number % 10;
  constexpr auto endings = std::to_array<std::string_view>({"th", "st", "nd", "rd"});
  return fmt::format("{}{}", number, endings[last <= 3 ? last : 0]);
}

class Surveyor {
 public:
  explicit Surveyor(const Stage& stage) : stage_(stage), blocks_(stage.town.blocks) {}

  void survey() {
    constexpr std::uint64_t most_attempts = 100;
    for (std::uint64_t attempt = 0; attempt < most_attempts && !is_fit_to_settle(); ++attempt) {
      squares_.clear();
      tract_centres_.clear();
      Dice dice = stage_.log.dice(stage_.town.key.derive(attempt), "plat");
      divide({0, 0, static_cast<int>(std::bit_ceil(static_cast<unsigned>(blocks_)))}, dice);
    }
    for (int line = 0; line <= blocks_; ++line) {
      survey_line(line, true);
      survey_line(line, false);
    }
    survey_lots();
  }

 private:
  /// A town needs tracts for a cemetery and some farms, and lots for its homes.
  [[nodiscard]] bool is_fit_to_settle() const {
    constexpr std::size_t least_tracts = 4;
    return tract_centres_.size() >= least_tracts && squares_.size() > tract_centres_.size();
  }

  /// Squares of four blocks are likelier to stay whole toward the edge of town.
  void divide(Square square, Dice& dice) {
    if (square.column >= blocks_ || square.row >= blocks_) {
      return;
    }
    const double remoteness =
        static_cast<double>(std::abs(2 * square.column + 2 - blocks_) + std::abs(2 * square.row + 2 - blocks_)) /
        blocks_;
    if (square.size == tract_blocks && remoteness > 0.3 && dice.chance(stage_.rules.plat.tracts * remoteness)) {
      tract_centres_.emplace(square.column + 1, square.row + 1);
      squares_.push_back(square);
    } else if (square.size == 1) {
      squares_.push_back(square);
    } else {
      const int half = square.size / 2;
      for (const int quarter : {0, 1, 2, 3}) {
        divide({square.column + quarter % 2 * half, square.row + quarter / 2 * half, half}, dice);
      }
    }
  }

  /// No street crosses a tract, so a line of the grid may hold several, each with its own name.
  void survey_line(int line, bool runs_east) {
    const auto is_cut = [&](int corner) {
      return tract_centres_.contains(runs_east ? std::pair{corner, line} : std::pair{line, corner});
    };
    int start = 0;
    for (int corner = 0; corner <= blocks_; ++corner) {
      if (corner == blocks_ || is_cut(corner + 1)) {
        if (corner > start) {
          survey_street(line, runs_east, start, corner);
        }
        start = corner + tract_blocks;
      }
    }
  }

  void survey_street(int line, bool runs_east, int start, int end) {
    const int length = (end - start) * Box::block_size + Box::street_width;
    const Box box = runs_east ? Box{start * Box::block_size, line * Box::block_size, length, Box::street_width}
                              : Box{line * Box::block_size, start * Box::block_size, Box::street_width, length};
    const StreetId street = stage_.town.streets.next_id();
    stage_.log.record(StreetSurvey{street, stage_.word(street_name(line, runs_east, start)), stage_.word("street"),
                                   box.x, box.y, box.width, box.height},
                      {trigger(stage_.town.settlement.event)});
    for (int block = start; block < end; ++block) {
      frontages_[{runs_east, line, block}] = street;
    }
  }

  std::string street_name(int line, bool runs_east, int start) {
    const tuning::Platting& plat = stage_.rules.plat;
    const std::string_view kind = runs_east ? "Street" : "Avenue";
    Dice dice = stage_.log.dice(stage_.town.key.derive(line).derive(start).derive(runs_east ? 1 : 0), "street name");
    std::string name;
    for (int attempt = 0; attempt < 8 && (name.empty() || street_names_.contains(name)); ++attempt) {
      if (attempt == 0 && dice.chance(plat.numbered_streets)) {
        name = fmt::format("{} {}", ordinal(line + 1), kind);
      } else if (dice.chance(plat.streets_named_for_places)) {
        name = fmt::format("{} {}", stage_.rules.names.place_name(dice), kind);
      } else {
        name = fmt::format("{} {}", stage_.rules.names.surname(dice).text, kind);
      }
    }
    street_names_.insert(name);
    return name;
  }

  void survey_lots() {
    std::vector<Box> boxes;
    for (const Square square : squares_) {
      const int x = square.column * Box::block_size + Box::street_width;
      const int y = square.row * Box::block_size + Box::street_width;
      if (square.size == tract_blocks) {
        constexpr int size = tract_blocks * Box::block_size - Box::street_width;
        boxes.push_back({x, y, size, size});
      }
      for (int quarter = 0; square.size == 1 && quarter < 4; ++quarter) {
        boxes.push_back({x + quarter % 2 * lot_size, y + quarter / 2 * lot_size, lot_size, lot_size});
      }
    }
    const int across = blocks_ * Box::block_size + Box::street_width;
    std::ranges::sort(boxes, {}, [&](Box box) {
      const int east = 2 * box.x + box.width - across;
      const int south = 2 * box.y + box.height - across;
      return std::tuple{east * east + south * south, box.y, box.x};
    });
    for (const Box box : boxes) {
      survey_lot(box);
    }
  }

  /// Two corners of a block face its streets, and two its avenues. Numbers rise by 100 a block, odd on one side.
  void survey_lot(Box box) {
    const bool is_east = box.x % Box::block_size > Box::street_width;
    const bool is_south = box.y % Box::block_size > Box::street_width;
    const bool runs_east = is_east == is_south;
    const int column = box.x / Box::block_size;
    const int row = box.y / Box::block_size;
    const bool is_far_side = runs_east ? is_south : is_east;
    const int block = runs_east ? column : row;
    const StreetId street = frontages_.at({runs_east, (runs_east ? row : column) + (is_far_side ? 1 : 0), block});
    Dice dice = stage_.log.dice(stage_.town.key.derive(box.x).derive(box.y), "house number");
    const int number = 100 * (block + 1) + 2 * dice.between(1, 24) + (is_far_side ? 51 : 0);
    const std::string address = fmt::format("{} {}", number, stage_.text(stage_.town.streets[street].name));
    stage_.log.record(
        LotSurvey{stage_.town.lots.next_id(), street, stage_.word(address),
                  stage_.word(box.width > lot_size ? "tract" : "lot"), box.x, box.y, box.width, box.height},
        {trigger(stage_.town.settlement.event)});
  }

  const Stage& stage_;
  int blocks_;
  std::vector<Square> squares_;
  std::set<std::pair<int, int>> tract_centres_;
  std::map<std::tuple<bool, int, int>, StreetId>
      frontages_;  // By whether it runs east, its line, and the block along it.
  std::set<std::string> street_names_;
};

}  // namespace

void lay_out_town(const Stage& stage) {
  Dice dice = stage.log.dice(Key::named("town"), "settlement");
  stage.log.record(Settlement{.town = TownId{1},
                              .name = stage.word(stage.rules.names.place_name(dice)),
                              .origin = Key{}.derive(dice.bits()).bits,
                              .blocks = blocks_across(stage.rules.population.target)});
  Surveyor{stage}.survey();
}

BusinessId nearest_of_type(const Stage& stage, Symbol type, LotId lot) {
  const std::span<const BusinessId> open = stage.town.open_of_type(type);
  if (open.size() <= 1) {
    return open.empty() ? BusinessId{} : open.front();
  }
  return std::ranges::min(open, {}, [&](BusinessId one) { return stage.streets.distance(stage.town[one].lot, lot); });
}

}  // namespace hearsay::town
