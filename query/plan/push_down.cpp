#include "query/plan/push_down.h"

#include <cmath>
#include <map>

#include "query/bind/wiring.h"

namespace hearsay::sift {
namespace {

/// A slot compared with a constant, the slot first.
struct Comparison {
  Slot slot = Slot::none;
  Form form = Form::equal;
  Value bound;
};

Form mirrored(Form form) {
  switch (form) {
    case Form::less:
      return Form::greater;
    case Form::at_most:
      return Form::at_least;
    case Form::greater:
      return Form::less;
    case Form::at_least:
      return Form::at_most;
    default:
      return form;
  }
}

/// The days of a date, or of the year that a number falls in.
std::optional<Period> period_of(Value value, Property property) {
  if (property == Property::date && value.type() == Type::date) {
    return Period{value.date(), value.date()};
  }
  if (property != Property::year || !value.is_number() || std::abs(value.number()) >= Date::last_year) {
    return std::nullopt;
  }
  const auto year = static_cast<int>(std::floor(value.number()));
  return Period{Date::of(year), Date::of(year, 12, 31)};
}

class Pusher {
 public:
  Pusher(const Program& program, const Calendar& calendar) : program_(&program), calendar_(&calendar) {}

  /// `constants` holds the variables that the enclosing bodies fix.
  void rewrite(Body& body, std::map<Slot, Slot> constants) const {
    merge_fields(body);
    for (const Atom& atom : body) {
      const auto* equal = atom.as<EqualAtom>();
      if (equal != nullptr && program_->is_constant(equal->right)) {
        constants.emplace(equal->left, equal->right);
      }
      if (const std::optional<Comparison> comparison = comparison_in(atom)) {
        bound_dates(body, *comparison);
      }
    }
    for (Atom& atom : body) {
      substitute(atom, constants);
      for (Body& group : atom.groups) {
        rewrite(group, constants);
      }
    }
  }

 private:
  static Atom* event_clause(Body& body, Slot event) {
    const auto found = std::ranges::find_if(body, [&](const Atom& atom) {
      const auto* candidate = atom.as<EventAtom>();
      return candidate != nullptr && candidate->event == event && !candidate->only_reads;
    });
    return found == body.end() ? nullptr : &*found;
  }

  static void merge_fields(Body& body) {
    for (std::size_t n = body.size(); n-- > 0;) {
      const auto* reader = body[n].as<EventAtom>();
      Atom* owner = reader != nullptr && reader->only_reads ? event_clause(body, reader->event) : nullptr;
      if (owner == nullptr) {
        continue;
      }
      EventAtom& event = *owner->as<EventAtom>();
      event.terms.push_back(reader->terms[0]);
      event.terms.back().selector.position = static_cast<std::uint32_t>(event.terms.size());  // One of its own.
      std::erase_if(event.kinds, [&](KindId kind) { return !std::ranges::binary_search(reader->kinds, kind); });
      owner->clauses.push_back(body[n].clauses[0]);
      body.erase(body.begin() + static_cast<std::ptrdiff_t>(n));
    }
  }

  static void substitute(Atom& atom, const std::map<Slot, Slot>& constants) {
    const auto fix = [&](Slot& slot) { slot = constants.contains(slot) ? constants.at(slot) : slot; };
    if (auto* event = atom.as<EventAtom>()) {
      for (FieldTerm& term : event->terms) {
        fix(term.value);
      }
    } else if (auto* fact = atom.as<FactAtom>()) {
      std::ranges::for_each(fact->arguments, fix);
      fix(fact->when.slot);
    }
  }

  [[nodiscard]] std::optional<Comparison> comparison_in(const Atom& atom) const {
    if (const auto* equal = atom.as<EqualAtom>()) {
      return Comparison{equal->left, Form::equal, (*program_)[equal->right].constant};
    }
    const auto* compute = atom.as<ComputeAtom>();
    if (compute == nullptr || compute->result != Slot::none || compute->code.nodes.size() != 3) {
      return std::nullopt;
    }
    const auto& nodes = compute->code.nodes;
    const Slot left{nodes[1].key};
    const Slot right{nodes[2].key};
    if (!is_comparison(nodes[0].form) || nodes[0].form == Form::unequal) {
      return std::nullopt;
    }
    return program_->is_constant(left) ? Comparison{right, mirrored(nodes[0].form), (*program_)[left].constant}
                                       : Comparison{left, nodes[0].form, (*program_)[right].constant};
  }

  /// The range may be a little wide, since the comparison itself stays.
  void bound_dates(Body& body, const Comparison& comparison) const {
    for (const Atom& atom : body) {
      const auto* property = atom.as<PropertyAtom>();
      if (property == nullptr || property->value != comparison.slot) {
        continue;
      }
      Atom* owner = event_clause(body, property->owner);
      const std::optional<Period> period = period_of(comparison.bound, property->property);
      if (owner == nullptr || !period) {
        continue;
      }
      const IdRange events = calendar_->events_between(period->first, period->last);
      IdRange& range = owner->as<EventAtom>()->range;
      if (comparison.form != Form::less && comparison.form != Form::at_most) {
        range.first = std::max(range.first, events.first);
      }
      if (comparison.form != Form::greater && comparison.form != Form::at_least) {
        range.last = std::min(range.last, events.last);
      }
    }
  }

  const Program* program_;
  const Calendar* calendar_;
};

}  // namespace

void push_down(Program& program, const Calendar& calendar) {
  const Pusher pusher{program, calendar};
  Effort effort;
  pusher.rewrite(program.body, {});
  wire(program.body, {}, program.wanted, program, effort);
  for (Routine& routine : program.routines) {
    pusher.rewrite(routine.body, {});
    wire(routine.body, {routine.when}, Slots{routine.parameters}, program, effort);
  }
}

}  // namespace hearsay::sift
