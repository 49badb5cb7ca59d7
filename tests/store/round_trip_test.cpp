#include <rapidcheck.h>

#include "core/log/dice.h"
#include "store/history.h"
#include "store/verify.h"
#include "store/writer.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {
namespace {

constexpr EntityType thing{1};

// Each style of value meets another path through the packing: constant, narrow, wide, skewed or mixed.
Value random_value(Dice& dice, std::size_t style, Symbols& symbols) {
  constexpr std::size_t mixed = 8;
  switch (style == mixed ? dice.below(mixed) : style) {
    case 0:
      return {};
    case 1:
      return Value::of_truth(dice.chance(0.01));
    case 2:
      return Value::of_number(dice.between(-300, 300));
    case 3:
      return Value::of_number(dice.chance(0.5) ? dice.normal(0, 1e12)
                                               : static_cast<double>(dice.bits() >> 11U) - 0x1p52);
    case 4:
      return symbols.intern(std::string(dice.below(40), static_cast<char>(dice.below(256))));
    case 5:
      return Entity{thing, dice.chance(0.9) ? 7 : static_cast<std::uint32_t>(dice.bits())};
    case 6:
      return Date{dice.between(-800'000, 20'000)};
    default:
      return EventId{static_cast<std::uint32_t>(dice.between(1, 90))};
  }
}

// The simple model: the events as they were given, each field spelled out as a list.
struct PlainEvent {
  EventId id;
  Time time;
  KindId kind;
  std::vector<std::vector<Value>> fields;
  std::vector<Cause> causes;

  PlainEvent(const Event& event, std::size_t field_count)
      : id(event.id), time(event.time), kind(event.kind), causes(event.causes.begin(), event.causes.end()) {
    for (std::size_t field = 0; field < field_count; ++field) {
      fields.emplace_back(event.values(field).begin(), event.values(field).end());
    }
  }
  bool operator==(const PlainEvent&) const = default;
};

constexpr std::size_t fields_per_kind = 4;

Charter random_charter(Dice& dice) {
  Charter charter;
  charter.catalog.add_entity_type("thing", thing);
  for (const std::string name : {"a", "b", "c"}) {
    Kind kind{.name = name};
    while (kind.fields.size() < fields_per_kind) {
      kind.fields.push_back(
          {.name = std::to_string(kind.fields.size()), .types = Types{~0U}, .is_list = dice.chance(0.3)});
    }
    charter.catalog.add_kind(kind);
  }
  return charter;
}

void fill_randomly(Cells& cells, const Kind& kind, Dice styles, Dice& dice, Symbols& symbols) {
  cells.reset(fields_per_kind);
  for (std::size_t field = 0; field < fields_per_kind; ++field) {
    const std::size_t style = styles.below(9);
    std::vector<Value> members(kind.fields[field].is_list ? dice.below(4) : 1);
    std::ranges::generate(members, [&] { return random_value(dice, style, symbols); });
    kind.fields[field].is_list ? cells.set_list(field, members) : cells.set(field, members.front());
  }
}

std::vector<PlainEvent> write_random_log(const std::filesystem::path& folder, Dice& dice) {
  Writer writer =
      Writer::create(folder, random_charter(dice), Writer::Publish::on_finish,
                     {static_cast<std::uint32_t>(dice.between(100, 3'000)), static_cast<unsigned>(dice.between(1, 2))});
  std::vector<PlainEvent> model;
  Time time{Date::of(-5), 0};
  Cells cells;
  for (std::size_t count = dice.below(3'000); model.size() < count;) {
    const KindId kind = KindId::from_index(dice.below(dice.below(3) + 1));
    fill_randomly(cells, writer.catalog()[kind], dice.of(Key{kind.number}), dice, writer.symbols());
    std::vector<Cause> causes(model.empty() ? 0 : dice.below(3));
    std::ranges::generate(
        causes, [&] { return Cause{EventId::from_index(dice.below(model.size())), static_cast<Role>(dice.below(4))}; });
    time = dice.chance(0.1) ? Time{time.date.plus_days(dice.between(0, 9)), time.step + 1} : time;
    const Event event{{EventId::from_index(model.size()), time}, kind, cells.view(), causes};
    writer.append(event);
    model.emplace_back(event, fields_per_kind);
    if (writer.segment_is_full()) {
      writer.commit(time);
    }
  }
  writer.finish(time, true);
  return model;
}

std::vector<PlainEvent> scanned(const History& history, const Scan& wanted) {
  std::vector<PlainEvent> events;
  history.scan(wanted, [&](const Event& event) {
    events.emplace_back(event, fields_per_kind);
    return true;
  });
  return events;
}

}  // namespace

TEST_CASE("a random log reads back as it was written") {
  const auto holds = [](std::uint64_t seed) {
    const Scratch scratch;
    Dice dice{seed, 0, Key{}, "log"};
    std::vector<PlainEvent> model = write_random_log(scratch / "log", dice);
    const History history = History::open(scratch / "log");
    RC_ASSERT(scanned(history, {}) == model);
    RC_ASSERT(verify(history, nullptr).damage.empty());
    RC_PRE(!model.empty());

    const PlainEvent one = model[dice.below(model.size())];
    RC_ASSERT(PlainEvent(history.event(one.id).view(), fields_per_kind) == one);
    RC_ASSERT(history.timeline().time_of(one.id) == one.time);
    RC_ASSERT(history.moment_at(one.time).last ==
              std::prev(std::ranges::upper_bound(model, one.time, {}, &PlainEvent::time))->id);

    const Entity about{thing, 7};
    std::erase_if(model, [&](const PlainEvent& event) {
      const auto mentions = [&](const std::vector<Value>& values) {
        return std::ranges::count(values, Value{about}) > 0;
      };
      return event.kind != one.kind || event.id < one.id || std::ranges::none_of(event.fields, mentions);
    });
    RC_ASSERT(scanned(history, {.kinds = std::vector{one.kind}, .first = one.id, .about = about}) == model);
  };
  CHECK(rc::check(holds));
}

}  // namespace hearsay::test
