#include "query/run/phrasing.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "core/log/notation.h"
#include "query/claims.h"
#include "query/english.h"
#include "query/json_string.h"

namespace hearsay::sift {
namespace {

template <class Range, class Spell>
std::string joined(const Range& items, std::string_view separator, const Spell& spell) {
  std::string text;
  for (const auto& item : items) {
    text += &item == items.data() ? "" : separator;
    text += spell(item);
  }
  return text;
}

/// Two decimal places, or for a small number, three figures.
std::string rounded_number(double number) {
  constexpr double largest_with_places = 1e15;
  if (std::abs(number) < 1 || std::abs(number) > largest_with_places) {
    return fmt::format("{:.3g}", number);
  }
  return fmt::format("{}", std::round(number * 100) / 100);
}

}  // namespace

Cell cell_of(Value value, const Vault& vault) {
  if (value.type() == spell_type) {
    return vault.spell(value);
  }
  return value.type() == chain_type ? Cell{vault.stops(value)} : Cell{value};
}

Row Phrasing::row(Machine& machine, std::span<const Mark> marks) const {
  Row row;
  for (const Column& column : program_->columns) {
    row.cells.push_back(cell_of(machine[column.slot], machine.vault));
  }
  std::vector<Value> witnesses(program_->witnesses.size());
  std::ranges::transform(program_->witnesses, witnesses.begin(), [&](Slot slot) { return machine[slot]; });
  row.events = machine.vault.events_in(std::move(witnesses));
  for (const Telling& telling : program_->tellings) {
    if (telling.guard == Slot::none || machine[telling.guard].present()) {
      row.text += (row.text.empty() ? "" : " ") + told(telling, machine, row);
    }
  }
  std::vector<std::size_t> rarest(marks.size());
  std::iota(rarest.begin(), rarest.end(), 0);
  std::ranges::stable_sort(rarest, std::greater{}, [&](std::size_t n) { return marks[n].rarity.surprise(); });
  for (const std::size_t n : rarest) {
    const auto& [value, rarity] = marks[n];
    row.surprise = row.surprise.value_or(0) + rarity.surprise();
    if (rarity.surprise() >= 1) {
      std::string label = program_->notables[n].label;
      label.replace(label.find("{}"), 2, told(cell_of(value, machine.vault), Wording::plain, row));
      row.rare.push_back(fmt::format("{} ({} of {})", label, with_commas(rarity.alike), with_commas(rarity.of)));
    }
  }
  return row;
}

bool Phrasing::names(Slot slot) const {
  const auto gives_it = [&](const std::optional<Formula>& formula) {
    const auto is_its_name = [&](const Atom& atom) {
      const auto* property = atom.as<PropertyAtom>();
      return property != nullptr && property->owner == slot && property->value == formula->result &&
             property->attribute && facts_->catalog()[property->attribute].name == "name";
    };
    return formula && (formula->result == slot || std::ranges::any_of(formula->body, is_its_name));
  };
  return std::ranges::any_of(program_->tellings, [&](const Telling& telling) {
    return telling.guard == Slot::none && std::ranges::any_of(telling.parts, [&](const Telling::Part& part) {
             const bool is_pronoun = part.wording != Wording::plain && part.wording != Wording::a;
             return !is_pronoun && (gives_it(part.value) || gives_it(part.facet));
           });
  });
}

std::string Phrasing::told(const Telling& telling, Machine& machine, const Row& row) const {
  std::string text;
  for (const Telling::Part& part : telling.parts) {
    text += part.words;
    if (!part.value) {
      continue;
    }
    std::optional<std::string> facet;
    if (part.facet) {
      for (const Value name : machine.evaluate(*part.facet)) {
        facet = plain(name);
      }
    }
    std::vector<std::string> values;
    for (const Value value : machine.evaluate(*part.value)) {
      values.push_back(told(cell_of(value, machine.vault), part.wording, row));
      if (facet) {
        const ClaimWords claim = claim_words(facts_->catalog(), *facet, plain(value));
        values.back() = claim.before + (claim.gives_value ? values.back() : "") + claim.after;
      }
    }
    const std::string words = values.empty() ? "(unknown)" : listed(values);
    text += part.wording != Wording::plain && (text.empty() || text.ends_with(". ")) ? capitalised(words) : words;
  }
  return text;
}

std::string Phrasing::told(const Cell& cell, Wording wording, const Row& row) const {
  const Value value = std::holds_alternative<Value>(cell) ? std::get<Value>(cell) : Value{};
  if (wording != Wording::plain && wording != Wording::a) {
    const Case its_case = wording == Wording::they ? Case::subject : Case::object;
    return std::string{pronoun(gender_of(value, row), wording == Wording::their ? Case::possessive : its_case)};
  }
  std::string text;
  if (value.type() == Type::event) {
    text = word_event_ ? word_event_(value.event())
                       : fmt::format("the {} of {}",
                                     spaced(facts_->catalog()[facts_->history().event(value.event()).kind].name),
                                     time_in_words(value.event()));
  } else if (value.type() == Type::date) {
    text = in_words(value.date());
  } else {
    text = value.type() == Type::text ? spaced(plain(value)) : words(cell, row);
  }
  return wording == Wording::a ? with_article(text) : text;
}

/// Just before the last witness, so that a wedding is told with the names that were brought to it.
Moment Phrasing::moment_of(const Row& row) const {
  return row.events.empty() ? tables_->calendar.now() : *tables_->calendar.moment(row.events.back());
}

Gender Phrasing::gender_of(Value value, const Row& row) const {
  // Someone may be born, or arrive, at the last witness or after it.
  for (const Moment moment : {moment_of(row), tables_->calendar.now()}) {
    const std::string sex =
        plain(value.type() == Type::entity ? facts_->attribute(value.entity(), "sex", moment) : Value{});
    if (sex == "female" || sex == "male") {
      return sex == "female" ? Gender::female : Gender::male;
    }
  }
  return Gender::plural;
}

std::string Phrasing::time_in_words(EventId event) const {
  const Time time = tables_->calendar.time_of(event);
  return facts_->catalog().clock == Clock::calendar ? in_words(time.date) : to_string(time, Clock::steps);
}

std::string Phrasing::words(Value value, const Row& row) const {
  switch (value.type()) {
    case Type::entity:
      return facts_->name(value.entity(), moment_of(row));
    case Type::event:
      return fmt::format("#{} ({})", value.event().number,
                         to_string(tables_->calendar.time_of(value.event()), facts_->catalog().clock));
    case Type::number:
      return value.number() == std::floor(value.number()) ? plain(value) : rounded_number(value.number());
    default:
      return plain(value);
  }
}

std::string Phrasing::words(const Cell& cell, const Row& row) const {
  const auto of_value = [&](Value value) { return words(value, row); };
  return std::visit(Overloaded{of_value, [&](const Chain& chain) { return joined(chain, " → ", of_value); },
                               [&](Spell spell) {
                                 const std::string start = spell.start ? time_in_words(spell.start) : "the start";
                                 return spell.is_open() ? "since " + start
                                                        : fmt::format("from {} to {}", start, time_in_words(spell.end));
                               }},
                    cell);
}

std::string Phrasing::plain(const Cell& cell) const {
  const auto of_value = [&](Value value) {
    return value.type() == spell_type || value.type() == chain_type
               ? "…"
               : to_string(value, facts_->catalog(), program_->symbols);
  };
  return std::visit(Overloaded{of_value, [&](const Chain& chain) { return joined(chain, " ", of_value); },
                               [&](Spell spell) {
                                 return of_value(spell.start) + ".." +
                                        of_value(spell.is_open() ? EventId{} : spell.end);
                               }},
                    cell);
}

std::string Phrasing::json(Value value) const {
  switch (value.type()) {
    case Type::absent:
      return "null";
    case Type::number:
    case Type::truth:
    case Type::event:
      return plain(value);
    default:
      return json_string(plain(value));
  }
}

std::string Phrasing::json(const Row& row) const {
  const auto of_value = [&](Value value) { return json(value); };
  const auto of_cell =
      Overloaded{of_value, [&](const Chain& chain) { return "[" + joined(chain, ",", of_value) + "]"; },
                 [&](Spell spell) {
                   return fmt::format(R"({{"start":{},"end":{}}})", json(spell.start),
                                      json(spell.is_open() ? EventId{} : spell.end));
                 }};
  std::string text = "{";
  for (std::size_t n = 0; n < row.cells.size(); ++n) {
    if (json_keys_.size() == n) {
      json_keys_.push_back(json_string(program_->columns[n].name) + ":");
    }
    text.append(json_keys_[n]).append(std::visit(of_cell, row.cells[n])).push_back(',');
  }
  text += fmt::format(R"("_match":{},"_events":[{}])", row.number, joined(row.events, ",", of_value));
  if (!program_->tellings.empty()) {
    text += R"(,"_text":)" + json_string(row.text);
  }
  if (row.surprise) {
    text += fmt::format(R"(,"_surprise":{},"_rare":[{}])", rounded_number(*row.surprise),
                        joined(row.rare, ",", json_string));
  }
  return text + "}";
}

}  // namespace hearsay::sift
