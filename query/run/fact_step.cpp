#include "query/run/ports.h"
#include "query/run/spell_shelf.h"

namespace hearsay::sift {
namespace {

class FactStep final : public StageStep {
 public:
  explicit FactStep(const Seat& its_seat)
      : StageStep(its_seat),
        fact_(seat.atom<FactAtom>()),
        calendar_(seat.machine.calendar),
        stored_(fact_.stored ? &seat.machine.tables.facts->catalog()[fact_.stored] : nullptr),
        arguments_(seat),
        spell_(seat) {
    std::vector<Slot> key_slots;
    for (std::size_t n = 0; n < fact_.arguments.size(); ++n) {
      spell_.assume(fact_.arguments[n]);
      if (seat.is_known(fact_.arguments[n]) && !is_gauge_value(n)) {
        keys_.push_back(n);
        key_slots.push_back(fact_.arguments[n]);
      } else {
        arguments_.add(n, fact_.arguments[n]);
      }
    }
    key_.emplace(seat.machine, key_slots);
    spell_.add(0, fact_.spell);
  }

  bool run() override {
    std::optional<Stretch> stretch = stretch_asked();
    if (!stretch) {
      return true;
    }
    const SpellIndex& index = index_for(*stretch);
    narrow(*stretch);
    const std::uint32_t key = index.keys.find(*key_);
    if (key == KeySet::missing) {
      return true;
    }
    const auto ends = index.latest_ends.begin();
    const std::size_t end = index.starts[key + 1];
    for (std::size_t n =
             std::upper_bound(ends + index.starts[key], ends + index.starts[key + 1], stretch->first) - ends;
         n < end; ++n) {
      const Spell spell = index.table->spells[index.rows[n]];
      if (spell.start > stretch->last) {
        break;
      }
      if (spell.end > stretch->first && take(*index.table, index.rows[n], stretch->date) && !pass()) {
        return false;
      }
    }
    return true;
  }

 private:
  /// The fact must hold after some event from `first` through `last`.
  struct Stretch {
    EventId first;
    EventId last;
    Date date;  // Only for a gauge.
  };

  [[nodiscard]] bool is_gauge_value(std::size_t position) const {
    return stored_ != nullptr && stored_->shape == FactShape::gauge && position + 1 == fact_.arguments.size();
  }

  std::optional<Stretch> stretch_asked() {
    const Moment now = calendar_.now();
    const Value when = seat.machine[fact_.when.slot];
    if (fact_.when.tense == Tense::present || fact_.when.tense == Tense::ever) {
      return Stretch{fact_.when.tense == Tense::ever ? EventId{} : now.last, now.last, now.time.date};
    }
    if (when.type() == spell_type) {
      const Spell spell = seat.machine.vault.spell(when);
      return Stretch{spell.start, std::min(spell.end.previous(), now.last)};
    }
    const std::optional<Moment> moment = calendar_.moment(when);
    return moment ? std::optional{Stretch{moment->last, moment->last, moment->time.date}} : std::nullopt;
  }

  /// Leaves out spells that the stages after this one would turn down.
  void narrow(Stretch& stretch) const {
    for (const Limit& limit : seat.stage.limits) {
      const EventId other = seat.machine[limit.other].event();
      stretch.last = limit.is_upper ? std::min(stretch.last, other) : stretch.last;
      stretch.first = limit.is_upper || !other ? stretch.first : std::max(stretch.first, other.previous());
    }
  }

  /// An on-demand fact is folded for just what is asked while few questions are expected, and then for all that
  /// may be asked.
  const SpellIndex& index_for(Stretch stretch) {
    constexpr int most_narrow_requests = 3;
    if (is_whole_) {
      return *index_;
    }
    FactRequest request{fact_.stored, std::vector<Value>(fact_.arguments.size()), stretch.first, stretch.last};
    for (const std::size_t n : keys_) {
      request.arguments[n] = seat.machine[fact_.arguments[n]];
    }
    if (fact_.spell != Slot::none) {
      // Only the whole history shows where a spell really starts and ends.
      request.first = {};
      request.last = calendar_.now().last;
    }
    if (index_ != nullptr && covers(last_request_, request)) {
      return *index_;
    }
    is_whole_ = stored_ == nullptr || !stored_->on_demand || seat.stage.rows_in > 4 * most_narrow_requests ||
                ++narrow_requests_ > most_narrow_requests;
    if (is_whole_) {
      widen(request);
    }
    index_ = &seat.machine.spells->index(fact_, request, keys_);
    last_request_ = std::move(request);
    return *index_;
  }

  void widen(FactRequest& request) const {
    const Program& program = seat.machine.program;
    for (const std::size_t n : keys_) {
      request.arguments[n] = program[fact_.arguments[n]].constant;
    }
    if (fact_.spell == Slot::none && fact_.when.slot != Slot::none && !program.is_constant(fact_.when.slot)) {
      request.first = EventId{seat.stage.moments.first - 1};
      request.last = std::min(EventId{seat.stage.moments.last}, calendar_.now().last);
    }
  }

  bool take(const SpellTable& table, std::size_t row, Date date) {
    Machine& machine = seat.machine;
    Spell spell = table.spells[row];
    spell.end = spell.end > calendar_.now().last ? end_of_time : spell.end;
    const std::span<const Value> values = table.arguments(row);
    const bool fits = arguments_.take([&](std::size_t n) {
      return table.drift && spell.start && is_gauge_value(n)
                 ? table.drift(values[n], calendar_.time_of(spell.start).date, date)
                 : values[n];
    });
    if (fact_.start != Slot::none) {
      machine[fact_.start] = spell.start;
      machine[fact_.end] = spell.is_open() ? EventId{} : spell.end;
    }
    return fits && (fact_.spell == Slot::none || spell_.take_value(machine.vault.keep(spell)));
  }

  const FactAtom& fact_;
  Calendar& calendar_;
  const Fact* stored_;
  KeyColumns keys_;
  std::optional<SlotKey> key_;
  Ports arguments_;
  Ports spell_;
  const SpellIndex* index_ = nullptr;
  FactRequest last_request_;
  int narrow_requests_ = 0;
  bool is_whole_ = false;
};

}  // namespace

std::unique_ptr<Step> fact_step(const Seat& seat) { return std::make_unique<FactStep>(seat); }

}  // namespace hearsay::sift
