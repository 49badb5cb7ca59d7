#include "query/run/ports.h"

namespace hearsay::sift {
namespace {

/// Goes on once, if a function says so.
template <class Holds>
class TestStep final : public StageStep {
 public:
  TestStep(const Seat& its_seat, Holds holds) : StageStep(its_seat), holds_(std::move(holds)) {}
  bool run() override { return !holds_() || pass(); }

  /// Spells and chains lie in one thread's vault, and attributes behind a lock.
  [[nodiscard]] bool is_settled() const override {
    const auto* property = seat.stage.atom != nullptr ? seat.stage.atom->as<PropertyAtom>() : nullptr;
    return property == nullptr || property->property <= Property::id;
  }

 private:
  Holds holds_;
};

template <class Holds>
std::unique_ptr<Step> test_step(const Seat& seat, Holds holds) {
  return std::make_unique<TestStep<Holds>>(seat, std::move(holds));
}

/// Sets a slot to what a function gives, or tests it against that.
template <class Give>
std::unique_ptr<Step> result_step(const Seat& seat, Slot result, Give give) {
  return test_step(seat, [ports = Ports{seat}.add(0, result), give = std::move(give)]() mutable {
    return ports.take_value(give());
  });
}

class PropertyReader {
 public:
  explicit PropertyReader(const Seat& seat)
      : machine_(&seat.machine), calendar_(&seat.machine.calendar), atom_(&seat.atom<PropertyAtom>()) {}

  Value operator()() {
    const Value owner = (*machine_)[atom_->owner];
    switch (atom_->property) {
      case Property::year:
      case Property::month:
      case Property::day:
        return part_of_date(owner);
      case Property::date:
      case Property::step:
      case Property::id:
        return owner.type() == Type::event ? of_event(owner.event()) : Value{};
      case Property::length:
        return owner.type() == chain_type ? machine_->vault.length(owner) : Value{};
      case Property::attribute:
        return owner.type() == Type::entity ? attribute(owner.entity()) : Value{};
      default:
        return owner.type() == spell_type ? of_spell(machine_->vault.spell(owner)) : Value{};
    }
  }

 private:
  Value part_of_date(Value owner) {
    if (owner.type() != Type::event && owner.type() != Type::date) {
      return {};
    }
    const Date date = owner.type() == Type::date ? owner.date() : calendar_->time_of(owner.event()).date;
    if (std::exchange(last_date_, date) != date) {
      const YearMonthDay parts = date.parts();
      const int part = atom_->property == Property::month ? parts.month : parts.day;
      last_part_ = Value::of_number(atom_->property == Property::year ? parts.year : part);
    }
    return last_part_;
  }

  [[nodiscard]] Value of_event(EventId event) const {
    if (atom_->property == Property::id) {
      return Value::of_number(event.number);
    }
    const Time time = calendar_->time_of(event);
    if (atom_->property == Property::date) {
      return time.date;
    }
    return time.step == Time::no_step ? Value{} : Value::of_number(static_cast<double>(time.step));
  }

  [[nodiscard]] Value of_spell(Spell spell) const {
    switch (atom_->property) {
      case Property::start:
        return spell.start;
      case Property::end:
        return spell.is_open() ? EventId{} : spell.end;
      case Property::opens:
        return position_value(spell.start.number);
      case Property::closes:
        return position_value(spell.end.number);
      default:
        return duration(spell);
    }
  }

  [[nodiscard]] Value duration(Spell spell) const {
    const Head& head = machine_->tables.facts->history().head();
    const Time from = spell.start ? calendar_->time_of(spell.start) : head.first_timestep.value_or(Time{});
    Time to = spell.is_open() ? calendar_->now().time : calendar_->time_of(spell.end);
    if (atom_->property != Property::steps) {
      return Value::of_number(atom_->property == Property::days ? days_between(from.date, to.date)
                                                                : whole_years_between(from.date, to.date));
    }
    // The end of a date is no step in particular.
    to = to.step == Time::last_step && calendar_->now().last ? calendar_->time_of(calendar_->now().last) : to;
    const bool has_steps = from.step != Time::no_step && to.step != Time::no_step;
    return has_steps ? Value::of_number(static_cast<double>(to.step) - static_cast<double>(from.step)) : Value{};
  }

  [[nodiscard]] Value attribute(Entity entity) const {
    const std::optional<Moment> moment =
        atom_->when.tense == Tense::at ? calendar_->moment((*machine_)[atom_->when.slot]) : calendar_->now();
    return moment ? machine_->tables.facts->attribute(entity, atom_->attribute, *moment) : Value{};
  }

  Machine* machine_;
  Calendar* calendar_;
  const PropertyAtom* atom_;
  std::optional<Date> last_date_;
  Value last_part_;
};

/// Gives every entity of a type.
class EntityStep final : public StageStep {
 public:
  explicit EntityStep(const Seat& its_seat) : StageStep(its_seat) {}

  bool run() override {
    const auto& atom = seat.atom<EntityAtom>();
    const std::vector<Entity>& all = seat.machine.tables.facts->history().entities();
    return std::ranges::all_of(std::ranges::equal_range(all, atom.type, {}, &Entity::type), [&](Entity entity) {
      seat.machine[atom.entity] = entity;
      return pass();
    });
  }
};

}  // namespace

std::unique_ptr<Step> value_step(const Seat& seat) {
  Machine& machine = seat.machine;
  if (seat.stage.action == Stage::Action::compare) {
    return test_step(seat, [bounds = Bounds{seat, {0, end_of_time.number}}, event = &machine[seat.stage.subject]] {
      const IdRange range = bounds();
      return event->type() == Type::event && event->payload() >= range.first && event->payload() <= range.last;
    });
  }
  const Atom& atom = *seat.stage.atom;
  if (const auto* order = atom.as<OrderAtom>()) {
    return test_step(seat, [order, &machine, &calendar = machine.calendar] {
      return Calendar::within(calendar.time_of(machine[order->earlier].event()),
                              calendar.time_of(machine[order->later].event()), *order->window);
    });
  }
  if (const auto* equal = atom.as<EqualAtom>()) {
    const bool has_left = seat.is_known(equal->left);
    return result_step(seat, has_left ? equal->right : equal->left,
                       [known = &machine[has_left ? equal->left : equal->right]] { return *known; });
  }
  if (const auto* compute = atom.as<ComputeAtom>()) {
    return compute->result == Slot::none
               ? test_step(seat, [compute, &machine] { return compute->code.holds(machine.environment); })
               : result_step(seat, compute->result,
                             [compute, &machine] { return compute->code.evaluate(machine.environment); });
  }
  if (const auto* property = atom.as<PropertyAtom>()) {
    return result_step(seat, property->value, PropertyReader{seat});
  }
  const auto& entity = seat.atom<EntityAtom>();
  if (!seat.is_known(entity.entity)) {
    return std::make_unique<EntityStep>(seat);
  }
  return test_step(seat, [type = entity.type, value = &machine[entity.entity]] {
    return value->type() == Type::entity && value->entity().type == type;
  });
}

}  // namespace hearsay::sift
