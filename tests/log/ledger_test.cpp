#include "core/log/ledger.h"

#include "tests/support/catch.h"
#include "tests/support/hive.h"

namespace hearsay::test {

TEST_CASE("changes pair up into spells") {
  Catalog catalog;
  const FactId home = catalog.add_fact({"home", FactShape::valued, {parameter<BeeId>("bee"), parameter<int>("cell")}});
  Ledger ledger{catalog};
  ledger.keep_stored(catalog);
  const auto move = [&](std::uint32_t event, std::uint32_t bee, Value cell) {
    ledger.turn_to(EventId{event});
    ledger.set(home, {BeeId{bee}}, cell);
  };
  move(1, 1, Value::of_number(10));
  move(2, 2, Value{});               // Ends nothing.
  move(3, 1, Value::of_number(10));  // Changes nothing.
  move(4, 1, Value::of_number(11));  // Lasts no time.
  move(4, 1, Value::of_number(12));
  move(5, 2, Value::of_number(20));
  move(6, 1, Value{});

  const SpellTable table = spells_from(catalog[home], ledger.take(home));
  std::vector<std::tuple<std::uint32_t, std::uint32_t, double>> spells;
  for (std::size_t row = 0; row < table.spells.size(); ++row) {
    spells.emplace_back(table.spells[row].start.number, table.spells[row].end.number, table.arguments(row)[1].number());
  }
  CHECK(spells == decltype(spells){{1, 4, 10}, {4, 6, 12}, {5, end_of_time.number, 20}});
}

}  // namespace hearsay::test
