#include "core/minds/facts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/log/portable_math.h"

namespace hearsay::minds {
namespace {

/// The minds of any setting, without its world.
class MindsAlone final : public State {
 public:
  MindsAlone(const FoldContext& context, Endings endings) : State(context) {
    minds.fold_into(handlers(Part::minds), context.catalog, endings);
    handlers(Part::minds).forgo_causes();
  }
  void save(Part /*part*/, SnapshotWriter& out) const override { minds.save(out); }
  void load(Part /*part*/, SnapshotReader& in) override { minds.load(in); }

  Minds minds;
};

Entity owner_asked_for(const FactRequest& request) {
  return !request.arguments.empty() && request.arguments[0].type() == Type::entity ? request.arguments[0].entity()
                                                                                   : Entity{};
}

/// Follows beliefs into a book, as `believes` or, with their evidence and strength, as `conviction`.
class BeliefTracer {
 public:
  BeliefTracer(const Minds& minds, SpellBook& book, bool with_grounds, bool is_one_moment)
      : minds_(minds), book_(book), with_grounds_(with_grounds), is_one_moment_(is_one_moment) {}

  void open_all(Entity owner) {
    for (const Model& model : minds_[owner].models()) {
      for (const Belief& belief : model.beliefs()) {
        open(owner, model.subject(), belief);
      }
    }
  }

  void close_all(Entity owner, EventId event) {
    for (const Model& model : minds_[owner].models()) {
      for (const Facet facet : model.facets()) {
        close(owner, model.subject(), facet, event);
      }
    }
  }

  void follow(const EvidenceView& evidence) {
    FacetSet touched = minds_.latest_changes();
    if (with_grounds_) {
      for (const Value name : evidence.facets()) {
        touched |= minds_.facet_named(name.text());
      }
    }
    for (const Facet facet : touched) {
      if (const Belief* belief = minds_[evidence.owner()].belief(evidence.subject(), facet)) {
        open(evidence.owner(), evidence.subject(), *belief);
      } else {
        close(evidence.owner(), evidence.subject(), facet, evidence.stamp().id);
      }
    }
  }

 private:
  void open(Entity owner, Entity subject, const Belief& belief) {
    const auto write = [&](Symbol key, Value about, Symbol facet, Value value) {
      if (with_grounds_) {
        const Value strength = Value::of_number(minds_.strength(belief, minds_.latest().time.date));
        note({owner, subject, key}, {owner, about, facet, value, belief.evidence, strength});
      } else {
        note({owner, subject, key}, {owner, about, facet, value});
      }
    };
    write(minds_.name_of(belief.facet), subject, minds_.name_of(belief.facet), belief.value);
    const Symbol inverse = minds_.inverse_of(belief.facet);
    if (inverse && belief.value.type() == Type::entity) {
      write(inverse, belief.value, inverse, subject);
    } else if (inverse) {
      book_.end({owner, subject, inverse}, minds_.latest().id);
    }
  }

  void note(const SpellBook::Keys& keys, std::initializer_list<Value> row) {
    if (is_one_moment_) {
      book_.add(row, minds_.latest().id);
    } else {
      book_.set(keys, row, minds_.latest().id);
    }
  }

  void close(Entity owner, Entity subject, Facet facet, EventId event) {
    book_.end({owner, subject, minds_.name_of(facet)}, event);
    if (const Symbol inverse = minds_.inverse_of(facet)) {
      book_.end({owner, subject, inverse}, event);
    }
  }

  const Minds& minds_;
  SpellBook& book_;
  bool with_grounds_;
  bool is_one_moment_;
};

SpellTable trace_beliefs(const FactRequest& request, const Past& past, Endings endings, bool with_grounds) {
  Ledger ledger{past.catalog()};
  const FoldContext context{past.catalog(), past.symbols(), ledger};
  const Entity only = owner_asked_for(request);
  MindsAlone state{context, endings};
  state.minds.attend_only_to(only);
  past.restore(state, Part::minds, request.first);

  SpellBook book{request, past.catalog()[request.fact]};
  BeliefTracer tracer{state.minds, book, with_grounds, request.first == request.last};
  for (const Entity owner : only ? std::vector{only} : state.minds.owners()) {
    tracer.open_all(owner);
  }

  // A mind's spells end while it can still be read, and its beliefs are read once they have changed.
  Fold fold{context};
  fold.forgo_causes();
  on_ending(fold, context.catalog, endings, [&](Entity person, EventId event) { tracer.close_all(person, event); });
  state.minds.fold_into(fold, context.catalog, endings);
  on_evidence(fold, context.catalog, [&](const EvidenceView& evidence) {
    if (!only || evidence.owner() == only) {
      tracer.follow(evidence);
    }
  });
  past.replay(fold, request.first, request.last);

  SpellTable table = book.take();
  if (with_grounds) {
    table.drift = [half_life = state.minds.half_life_days()](Value set, Date since, Date now) {
      return Value::of_number(std::round(set.number() * portable::decay(days_between(since, now), half_life)));
    };
  }
  return table;
}

/// Knowledge of events is small enough to follow from the start, with no minds at all.
SpellTable trace_news(const FactRequest& request, const Past& past, Endings endings, bool only_mistakes) {
  Ledger ledger{past.catalog()};
  Fold fold{{past.catalog(), past.symbols(), ledger}};
  fold.forgo_causes();
  SpellBook book{request, past.catalog()[request.fact]};
  absl::flat_hash_map<Value, std::vector<EventId>> known;
  const Entity only = owner_asked_for(request);
  const auto learn = [&](Entity person, EventId event, std::initializer_list<Value> row, EventId how) {
    if (!only || person == only) {
      book.set({person, event}, row, how);
      known[person].push_back(event);
    }
  };
  const auto learn_tale = [&](Entity person, const List<EventId>& tale, EventId how) {
    for (const EventId step : tale.members()) {
      learn(person, step, {person, step}, how);
    }
  };

  if (!only_mistakes) {
    fold.on<Witnessing>([&](const Witnessing& witnessing, const Event& event) {
      for (const Entity witness : witnessing.witness.members()) {
        learn_tale(witness, witnessing.tale, event.id);
      }
    });
  }
  fold.on<Gossip>([&](const Gossip& gossip, const Event& event) {
    if (!only_mistakes) {
      learn_tale(gossip.listener, gossip.tale, event.id);
    } else if (gossip.blamed) {
      learn(gossip.listener, gossip.event, {gossip.listener, gossip.event, gossip.culprit, gossip.blamed}, event.id);
    }
  });
  on_ending(fold, past.catalog(), endings, [&](Entity person, EventId ending) {
    for (const EventId event : std::exchange(known[person], {})) {
      book.end({person, event}, ending);
    }
  });
  past.replay(fold, {}, request.last);
  return book.take();
}

}  // namespace

void declare(Catalog& catalog, EntityType people) {
  declare_evidence(catalog, people);
  declare_kinds<Witnessing, Gossip>(catalog);

  Field person = parameter<Entity>("p");
  person.entity_types = {people};
  const Field subject = parameter<Entity>("subject");
  const Field facet = parameter<Symbol>("facet");
  const Field value = parameter<Value>("value");
  const Field event = parameter<EventId>("event");
  const auto add = [&](std::string name, FactShape shape, std::vector<Field> parameters) {
    catalog.add_fact({.name = std::move(name), .shape = shape, .parameters = std::move(parameters), .on_demand = true});
  };
  add("believes", FactShape::relation, {person, subject, facet, value});
  add("conviction", FactShape::gauge,
      {person, subject, facet, value, parameter<EventId>("evidence"), parameter<int>("strength")});
  add("truth", FactShape::relation, {subject, facet, value});
  add("knows", FactShape::relation, {person, event});
  add("misattributes", FactShape::relation, {person, event, parameter<Entity>("culprit"), parameter<Entity>("blamed")});
}

std::optional<SpellTable> trace(const FactRequest& request, const Past& past, Endings endings) {
  const std::string& name = past.catalog()[request.fact].name;
  if (name == "believes" || name == "conviction") {
    return trace_beliefs(request, past, endings, name == "conviction");
  }
  if (name == "knows" || name == "misattributes") {
    return trace_news(request, past, endings, name == "misattributes");
  }
  return std::nullopt;
}

SpellBook::SpellBook(const FactRequest& request, const Fact& fact)
    : name_(fact.name), wanted_(request.arguments), table_{.arity = fact.parameters.size()} {
  if (fact.shape == FactShape::gauge && !wanted_.empty()) {
    wanted_.back() = {};  // It will have drifted by the time that it is compared.
  }
}

bool SpellBook::wants(std::span<const Value> row) const {
  return wanted_.empty() ||
         std::ranges::equal(wanted_, row, [](Value wanted, Value cell) { return !wanted.present() || wanted == cell; });
}

void SpellBook::set(const Keys& keys, std::initializer_list<Value> row, EventId event) {
  if (!wants(row)) {
    end(keys, event);
    return;
  }
  const auto [open, is_new] = open_.try_emplace(keys, table_.spells.size());
  if (!is_new) {
    if (std::ranges::equal(table_.arguments(open->second), row)) {
      return;
    }
    table_.spells[std::exchange(open->second, table_.spells.size())].end = event;
  }
  add(row, event);
}

void SpellBook::end(const Keys& keys, EventId event) {
  if (const auto open = open_.find(keys); open != open_.end()) {
    table_.spells[open->second].end = event;
    open_.erase(open);
  }
}

void SpellBook::add(std::initializer_list<Value> row, EventId event) {
  if (!wants(row)) {
    return;
  }
  if (table_.spells.size() == most_spells) {
    throw Error{fmt::format("'{}' has more than {} spells in this history", name_, most_spells),
                "name the person, the subject or the facet, or ask about one date"};
  }
  table_.spells.push_back({.start = event});
  table_.cells.insert(table_.cells.end(), row);
}

}  // namespace hearsay::minds
