#include "query/bind/wiring.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

namespace hearsay::sift {
namespace {

/// What an atom reads and writes by itself, apart from any groups in it.
struct Terminals {
  Slots needs;
  Slots binds;
};

Terminals terminals_of(const Atom& atom) {
  return std::visit(
      Overloaded{[](const EventAtom& event) {
                   Terminals terminals{{event.only_reads ? event.event : Slot::none}, {event.event}};
                   for (const FieldTerm& term : event.terms) {
                     terminals.binds.add(term.value);
                   }
                   return terminals;
                 },
                 [](const OrderAtom& order) { return Terminals{{order.earlier, order.later}, {}}; },
                 [](const CausalAtom& link) { return Terminals{{}, {link.cause, link.effect}}; },
                 [](const FactAtom& fact) {
                   return Terminals{{fact.when.slot}, Slots{fact.arguments} | Slots{fact.spell, fact.start, fact.end}};
                 },
                 [](const EntityAtom& entity) { return Terminals{{}, {entity.entity}}; },
                 [](const PropertyAtom& property) {
                   return Terminals{{property.owner, property.when.slot}, {property.value}};
                 },
                 [](const ComputeAtom& compute) {
                   Terminals terminals{{}, {compute.result}};
                   for (const expr::Code::Node& node : compute.code.nodes) {
                     terminals.needs.add(node.step == expr::Code::Step::slot ? Slot{node.key} : Slot::none);
                   }
                   return terminals;
                 },
                 [](const EqualAtom& equal) { return Terminals{{}, {equal.left, equal.right}}; },
                 [](const AggregateAtom& aggregate) { return Terminals{{}, {aggregate.result}}; },
                 [](const CallAtom& call) {
                   return Terminals{{call.when.slot}, Slots{call.arguments} | Slots{call.witness, call.chain}};
                 },
                 [](const auto& /*only groups*/) { return Terminals{}; }},
      atom.what);
}

/// Runs whatever can run, and gives the first atom that never can, if any.
const Atom* run_through(const Body& body, Slots& bound, Effort& effort) {
  std::vector<const Atom*> waiting;
  for (const Atom& atom : body) {
    waiting.push_back(&atom);
  }
  const auto runs = [&](const Atom* atom) {
    const bool ready = is_ready(*atom, bound, effort);
    bound.add_all(ready ? atom->binds : Slots{});
    return ready;
  };
  while (std::erase_if(waiting, runs) > 0) {
  }
  return waiting.empty() ? nullptr : waiting.front();
}

class Wirer {
 public:
  Wirer(const Program& program, Effort& effort) : program_(&program), effort_(&effort) {}

  Slots note_mentions(Body& body) {
    Slots all;
    for (Atom& atom : body) {
      const Terminals terminals = terminals_of(atom);
      atom.needs = variables_in(terminals.needs);
      atom.binds = variables_in(terminals.binds);
      atom.mentions = atom.needs | atom.binds;
      for (Body& group : atom.groups) {
        atom.mentions |= note_mentions(group);
      }
      effort_->spend(atom.mentions.size());
      all.add_all(atom.mentions);
    }
    return all;
  }

  void connect(Body& body, const Slots& outside) {
    absl::flat_hash_map<Slot, int> mentions;
    for (const Atom& atom : body) {
      for (const Slot slot : atom.mentions) {
        ++mentions[slot];
      }
    }
    for (Atom& atom : body) {
      atom.shared = {};
      for (const Slot slot : atom.mentions) {
        atom.shared.add(mentions[slot] > 1 || outside.has(slot) ? slot : Slot::none);
      }
      if (!atom.groups.empty()) {
        connect_groups(atom);
      }
    }
  }

  void check(const Body& body, Slots bound, const Slots& wanted) {
    if (run_through(body, bound, *effort_) != nullptr) {
      blame(body, bound);
    }
    refuse_any(variables_in(wanted) - bound, {});
    for (const Atom& atom : body) {
      const auto* aggregate = atom.as<AggregateAtom>();
      for (const Body& group : atom.groups) {
        check(group, atom.shared & bound, {aggregate != nullptr ? aggregate->operand : Slot::none});
      }
    }
  }

 private:
  [[nodiscard]] Slots variables_in(const Slots& slots) const {
    Slots variables;
    for (const Slot slot : slots) {
      variables.add(program_->is_constant(slot) ? Slot::none : slot);
    }
    return variables;
  }

  void connect_groups(Atom& atom) {
    const auto* aggregate = atom.as<AggregateAtom>();
    const Slots outside = atom.shared | Slots{aggregate != nullptr ? aggregate->operand : Slot::none};
    Slots inside;
    std::optional<Slots> in_every_group;
    for (Body& group : atom.groups) {
      connect(group, outside);
      Slots bound;
      for (const Atom& inner : group) {
        inside.add_all(inner.mentions);
        bound.add_all(inner.binds);
      }
      in_every_group = in_every_group ? *in_every_group & bound : bound;
    }
    if (atom.as<ChoiceAtom>() != nullptr) {
      atom.binds = *in_every_group;
      atom.needs = atom.shared - atom.binds;
    } else {
      atom.needs = (atom.shared | atom.binds) & inside;
    }
  }

  /// Throws for the variable that holds up the body: by preference one that the writer named and nothing offers.
  void blame(const Body& body, const Slots& bound) {
    Slots missing;
    Slots offered;
    for (const Atom& atom : body) {
      if (is_ready(atom, bound, *effort_)) {
        continue;
      }
      if (atom.as<ChoiceAtom>() != nullptr && bound.covers(atom.needs)) {
        for (const Body& group : atom.groups) {
          check(group, bound, {});
        }
      }
      missing |= (atom.as<EqualAtom>() != nullptr ? atom.binds : atom.needs) - bound;
      offered |= atom.binds - atom.needs;
    }
    refuse_any(missing - offered, bound);
    refuse_any(missing, bound);
    throw body.front().clauses.front().error("these clauses wait on each other, and nothing binds their variables");
  }

  void refuse_any(const Slots& unbound, const Slots& bound) const {
    const auto* const named = std::ranges::find_if(unbound, [&](Slot slot) { return !(*program_)[slot].name.empty(); });
    if (named != unbound.end()) {
      std::vector<std::string> names(bound.size());
      std::ranges::transform(bound, names.begin(), [&](Slot slot) { return (*program_)[slot].name; });
      throw unbound_variable((*program_)[*named].origin, (*program_)[*named].name, names);
    }
  }

  const Program* program_;
  Effort* effort_;
};

}  // namespace

Error unbound_variable(const Excerpt& where, const std::string& name, std::span<const std::string> bound) {
  const std::optional<std::string> nearest = name.size() > 2 ? nearest_name(name, bound) : std::nullopt;
  return where.error(fmt::format("nothing binds ?{}", name),
                     nearest && *nearest != name
                         ? fmt::format("did you mean ?{}?", *nearest)
                         : "An event, a fact, a pattern or '=' must give it a value: outside any 'not', 'unless' or "
                           "aggregate, and in every group of an 'or'.");
}

void Effort::spend(std::size_t units) {
  constexpr std::size_t most = 20'000'000;
  spent_ += units + 1;
  if (spent_ > most) {
    throw Error{"this query is past the limit of what can be planned", "Nest fewer groups, or split it into parts."};
  }
}

bool is_ready(const Atom& atom, const Slots& bound, Effort& effort) {
  effort.spend(atom.needs.size());
  if (const auto* equal = atom.as<EqualAtom>()) {
    const auto is_known = [&](Slot side) { return bound.has(side) || !atom.binds.has(side); };
    return is_known(equal->left) || is_known(equal->right);
  }
  if (!bound.covers(atom.needs)) {
    return false;
  }
  return atom.as<ChoiceAtom>() == nullptr || std::ranges::all_of(atom.groups, [&](const Body& group) {
           Slots inner = atom.mentions & bound;
           return run_through(group, inner, effort) == nullptr;
         });
}

void wire(Body& body, const Slots& given, const Slots& wanted, const Program& program, Effort& effort) {
  Wirer wirer{program, effort};
  wirer.note_mentions(body);
  wirer.connect(body, given | wanted);
  wirer.check(body, given, wanted);
}

}  // namespace hearsay::sift
