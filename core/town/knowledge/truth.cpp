#include <absl/container/node_hash_map.h>

#include "core/minds/facts.h"
#include "core/town/knowledge/facets.h"
#include "core/town/knowledge/knowledge.h"
#include "core/town/setting.h"

namespace hearsay::town {
namespace {

/// Follows the world's fold, and describes again whatever an event may have changed.
class TruthTracer {
 public:
  TruthTracer(const FactRequest& request, const Past& past)
      : past_(past),
        ledger_(past.catalog()),
        state_(town_setting().new_state({past.catalog(), past.symbols(), ledger_})),
        town_(town_of(*state_)),
        describer_(town_, past.symbols(), [this](std::string_view text) { return find(text); }),
        book_(request, past.catalog()[request.fact]) {
    for (const std::string& name : facet_names()) {
      names_.push_back(find(name));
    }
  }

  SpellTable trace(EventId first, EventId last) {
    const FoldContext context{past_.catalog(), past_.symbols(), ledger_};
    past_.restore(*state_, Part::world, first);
    Fold dating{context};
    dating.forgo_causes();
    on_each_kind(dating, [&](const Event& event) { describe_all(event); }, [](KindId) { return true; });
    past_.replay(dating, first ? first.previous() : first, first);

    for (const FactId fact : indirect_) {
      ledger_.keep(fact);
    }
    const Fold& world = state_->fold(Part::world);
    Fold fold{context};
    fold.forgo_causes();
    on_each_kind(
        fold, [&](const Event& event) { follow(event); },
        [&](KindId kind) { return world.reads(kind) && !is_only_felt(kind); });
    past_.replay(fold, first, last);
    turn_years_through(last);
    return book_.take();
  }

 private:
  [[nodiscard]] Symbol find(std::string_view text) const { return past_.symbols().find(text).value_or(Symbol{}); }

  /// Adds the handler once to each family of kinds in which any is wanted.
  void on_each_kind(Fold& fold, const Fold::Handler& handler, const std::function<bool(KindId)>& is_wanted) const {
    const Catalog& catalog = past_.catalog();
    for (const KindId kind : catalog.kinds().ids()) {
      if (!catalog[kind].extends && std::ranges::any_of(catalog.family_of(kind), is_wanted)) {
        fold.on(kind, handler);
      }
    }
  }

  /// Nearly all of the world's events are of these kinds, which change nothing that could be seen.
  [[nodiscard]] bool is_only_felt(KindId kind) const {
    return std::ranges::any_of(
        std::array{people::Interaction::kind.name, people::Grievance::kind.name, minds::Gossip::kind.name},
        [&](std::string_view name) { return past_.catalog().is_a(kind, past_.catalog().find_kind(name)); });
  }

  /// Everyone's age changes with the first event of a year, whatever that is.
  void turn_years_through(EventId last) {
    while (new_year_ && new_year_->id <= last) {
      describe_all(*new_year_);
    }
  }

  void follow(const Event& event) {
    turn_years_through(event.id.previous());
    state_->fold(Part::world).apply(event);
    turn_years_through(event.id);
    describer_.name_blocks();
    describe_each(event.cells, event.id);
    for (const FactId fact : indirect_) {
      describe_each(ledger_.take(fact).cells, event.id);
    }
  }

  void describe_all(Stamp stamp) {
    year_ = stamp.time.date.year();
    new_year_ = past_.first_from(Date::of(year_ + 1));
    describer_.name_blocks();
    const auto describe_ids = [&](const auto& table) {
      for (const auto id : table.ids()) {
        describe(id, stamp.id);
      }
    };
    describe_ids(town_.people.persons);
    describe_ids(town_.homes);
    describe_ids(town_.businesses);
  }

  void describe_each(std::span<const Value> cells, EventId event) {
    for (const Value cell : cells) {
      if (cell.type() == Type::entity) {
        describe(cell.entity(), event);
      }
    }
  }

  void describe(Entity subject, EventId event) {
    describer_.describe(subject, year_, now_);
    if (now_.facets().empty()) {
      return;
    }
    minds::Portrait& before = portraits_[subject];
    for (const minds::Facet facet : before.facets() | now_.facets()) {
      if (before[facet] != now_[facet]) {
        change(subject, facet, now_[facet], event);
      }
    }
    before = now_;
  }

  void change(Entity subject, minds::Facet facet, Value value, EventId event) {
    const Symbol name = names_[index_of(facet)];
    book_.end({subject, name}, event);
    if (value.present()) {
      book_.set({subject, name}, {subject, name, value}, event);
    }
    if (facet == facet_of(Aspect::workplace) || facet == facet_of(Aspect::home)) {
      const Symbol inverse = find(facet == facet_of(Aspect::home) ? "residents" : "employees");
      book_.end({subject, inverse}, event);
      if (value.type() == Type::entity) {
        book_.set({subject, inverse}, {value, inverse, subject}, event);
      }
    }
  }

  const Past& past_;
  Ledger ledger_;
  std::unique_ptr<State> state_;
  const Town& town_;
  Describer describer_;
  minds::SpellBook book_;
  std::vector<Symbol> names_;
  /// The facts through which an event changes people whom it does not name, as a death does a widow.
  std::array<FactId, 2> indirect_{past_.catalog().find_fact("married"), past_.catalog().find_fact("works_at")};
  int year_ = 0;
  std::optional<Stamp> new_year_ = past_.first_from(Date::of(1));
  minds::Portrait now_;
  absl::node_hash_map<Value, minds::Portrait> portraits_;
};

}  // namespace

std::optional<SpellTable> trace_knowledge(const FactRequest& request, const Past& past) {
  if (past.catalog()[request.fact].name == "truth") {
    return TruthTracer{request, past}.trace(request.first, request.last);
  }
  return minds::trace(request, past, mind_endings);
}

}  // namespace hearsay::town
