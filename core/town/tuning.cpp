#include "core/town/tuning.h"

#include <string_view>
#include <tuple>

namespace hearsay::town::tuning {
namespace {

constexpr int widest = 100'000;

void read_into(double& number, const Node& node) { number = node.number(-widest, widest); }
void read_into(int& number, const Node& node) { number = node.whole(0, widest); }
void read_into(Chance& chance, const Node& node) { chance.value = node.probability(); }
void read_into(Curve& curve, const Node& node) { curve = Curve{node, 0, widest}; }
void read_into(Date& date, const Node& node) { date = node.date(); }

/// Takes the first name off "a, b, c".
std::string_view take_name(std::string_view& names) {
  const std::string_view name = names.substr(0, names.find(','));
  names.remove_prefix(std::min(names.size(), name.size() + 2));
  return name;
}

/// Reads each member from the key of its name.
template <class Struct>
void read_into(Struct& table, const Node& node) {
  std::string_view names = Struct::field_names;
  std::apply([&](auto&... members) { (read_into(members, node[take_name(names)]), ...); }, table.fields());
}

}  // namespace

Tuning read_tuning(const Content& content) {
  Tuning tuning;
  read_into(tuning, content.root());
  // These have narrower ranges than their types.
  tuning.time.days_per_year = content["time"]["days_per_year"].whole(1, 365);
  tuning.time.moving_days_per_year = content["time"]["moving_days_per_year"].whole(1, 365);
  tuning.population.target = content["population"]["target"].whole(50, 20'000);
  tuning.population.growth = Curve{content["population"]["growth"], 0.01, 1};
  tuning.population.settlers = Curve{content["population"]["settlers"], 0, 100};
  tuning.enterprise.foundings = Curve{content["enterprise"]["foundings"], 0, 100};
  tuning.encounters.circle = content["encounters"]["circle"].whole(0, 100);
  tuning.hiring.days_to_fill = content["hiring"]["days_to_fill"].number(1, 3650);
  tuning.romance.patience_years = content["romance"]["patience_years"].number(0.1, 100);
  tuning.routine.blocks_to_halve = content["routine"]["blocks_to_halve"].number(0.1, 1000);
  return tuning;
}

}  // namespace hearsay::town::tuning
