#include "query/tables/tables.h"

namespace hearsay::sift {

KeyColumns EventSource::keys_among(const Slots& bound) const {
  KeyColumns keys;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (bound.has(columns[column])) {
      keys.push_back(column);
    }
  }
  return keys;
}

Tables::Tables(const Facts& its_facts, Program& program, const Options& options)
    : facts(&its_facts),
      budget(options),
      calendar(its_facts.history(), options.at),
      links(its_facts.history(), calendar.now().last, budget),
      program_(&program),
      context_{&its_facts.history(), &budget} {
  for (const Kind& kind : its_facts.catalog().kinds()) {
    context_.kind_names.add(program.symbols.intern(kind.name));
  }
}

const EventSource& Tables::source(const Atom& event_atom) {
  EventSource& source = sources_[&event_atom];
  if (source.table != nullptr) {
    return source;
  }
  const EventAtom& event = *event_atom.as<EventAtom>();
  TableShape shape{event.kinds, {event.range.first, std::min(event.range.last, calendar.now().last.number)}};
  for (const FieldTerm& term : event.terms) {
    const Variable& variable = (*program_)[term.value];
    shape.terms.push_back({term.selector, variable.constant});
    const bool is_repeated =
        term.value == event.event || std::ranges::count(event.terms, term.value, &FieldTerm::value) > 1;
    // A variable that nothing else reads is as good as `_`.
    if (event_atom.mentions.has(term.value) && (event_atom.shared.has(term.value) || variable.is_kept || is_repeated)) {
      const auto found = std::ranges::find(source.columns, term.value);
      shape.terms.back().column = found - source.columns.begin();
      if (found == source.columns.end()) {
        source.columns.push_back(term.value);
      }
    }
  }
  shape.column_count = source.columns.size();
  const auto alike = std::ranges::find(tables_, shape, &EventTable::shape);
  source.table = alike != tables_.end() ? &*alike : &tables_.emplace_back(context_, std::move(shape));
  ++source.table->readers;
  return source;
}

std::unique_ptr<EventTable> Tables::part_of(const EventTable& table, IdRange range, std::size_t column,
                                            const KeySet& values) {
  TableShape shape = table.shape();
  shape.range = range;
  std::ranges::find(shape.terms, column, &TableShape::Term::column)->among = &values;
  return std::make_unique<EventTable>(context_, std::move(shape));
}

}  // namespace hearsay::sift
