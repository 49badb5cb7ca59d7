#include "store/import/transcriber.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>

#include "core/log/notation.h"
#include "store/import/declare.h"
#include "store/import/numerals.h"

namespace hearsay::importing {
namespace {

bool is_blank(const Cell& cell) { return cell.form == Form::null || (cell.has_text() && cell.text.empty()); }

/// The cells at the start that belong to one column.
std::span<const Cell> first_column_of(std::span<const Cell> cells) {
  std::size_t count = 1;
  while (count < cells.size() && cells[count].column == cells[0].column) {
    ++count;
  }
  return cells.first(count);
}

/// The type in text that is shaped like `person:12`, but whose number is too large for an entity.
std::optional<std::string_view> type_in_long_reference(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos || text.find_first_not_of("0123456789", colon + 1) != std::string_view::npos ||
      parse_reference(text)) {
    return std::nullopt;
  }
  const std::optional<Reference> shortened = parse_reference(text.substr(0, colon + 2));
  return shortened ? std::optional{shortened->type} : std::nullopt;
}

/// Keeps the first of each, without a search per cause, since a record may list very many.
void drop_repeats(std::vector<Cause>& causes) {
  if (std::ranges::adjacent_find(causes, std::greater_equal{}, &Cause::event) != causes.end()) {
    absl::flat_hash_set<std::pair<EventId, Role>> seen;
    std::erase_if(causes, [&](Cause cause) { return !seen.emplace(cause.event, cause.role).second; });
  }
}

}  // namespace

Transcriber::Transcriber(Writer& writer, const Survey& survey, const Columns& columns, const FieldRules& rules,
                         const Spool& spool)
    : writer_(&writer),
      catalog_(&writer.catalog()),
      symbols_(&writer.symbols()),
      survey_(&survey),
      spool_(&spool),
      facts_(declare(*catalog_, survey, columns)),
      entities_(*catalog_),
      ids_(survey.ids()),
      keeps_ids_(survey.keeps_ids()) {
  for (const std::string& name : columns.names()) {
    const auto type = rules.entity_types.find(name);
    meanings_.add(
        {.reading = survey.reading(meanings_.next_id()),
         .entity_type = type == rules.entity_types.end() ? EntityType{} : entities_.type_named(type->second, 0),
         .holds_events = std::ranges::find(rules.events, name) != rules.events.end(),
         .is_source = name == "source"});
  }
}

void Transcriber::write(const Heading& heading, const Record& record) {
  line_ = record.line;
  if (heading.kind) {
    write_event(heading, record);
  } else {
    write_entity(record);
  }
}

void Transcriber::write_event(const Heading& heading, const Record& record) {
  const Shape& shape = survey_->kinds()[heading.kind].shape;
  std::vector<Field>& fields = (*catalog_)[heading.kind].fields;
  cells_.reset(fields.size());
  causes_.clear();
  for (std::span<const Cell> rest = record.cells; !rest.empty();) {
    const std::span<const Cell> cells = first_column_of(rest);
    rest = rest.subspan(cells.size());
    if (cells[0].column == causes_column) {
      std::ranges::for_each(cells, [&](const Cell& cell) { add_cause(cell); });
    } else if (cells[0].column != id_column || keeps_ids_) {
      const std::size_t position = shape.position(cells[0].column);
      set_field(fields[position], position, cells);
    }
  }
  drop_repeats(causes_);
  if (survey_->has_times_of_day()) {
    const Value seconds = Value::of_number(heading.rank.milliseconds / 1000.0);
    widen(fields.back(), seconds);
    cells_.set(fields.size() - 1, seconds);
  }

  last_event_ = last_event_.next();
  if (const Cell* id = record.find(id_column); id != nullptr && !is_blank(*id)) {
    register_id(*id);
  }
  const bool is_timed = survey_->clock() == Clock::calendar || survey_->has_steps();
  last_time_ = is_timed ? Time{heading.rank.date, heading.rank.step} : Time::at_step(last_event_.number);
  writer_->append({{last_event_, *last_time_}, heading.kind, cells_.view(), causes_});
  // Not only between timesteps, since a whole file may share one date.
  if (writer_->segment_is_full()) {
    hand_over_attributes();
    writer_->commit(last_time_);
  }
}

void Transcriber::set_field(Field& field, std::size_t position, std::span<const Cell> cells) {
  const bool is_claim_source = field.is_grouped && meanings_[cells[0].column].is_source;
  members_.clear();
  for (const Cell& cell : cells) {
    const EventId source = is_claim_source && cell.form == Form::number ? ids_.find(id_in(cell)) : EventId{};
    const Value value = source ? source : value_of(cell);
    widen(field, value);
    members_.push_back(value);
  }
  if (field.is_list) {
    cells_.set_list(position, members_);
  } else {
    cells_.set(position, members_.front());
  }
}

void Transcriber::add_cause(const Cell& cell) {
  if (!is_blank(cell)) {
    causes_.push_back({earlier_event(cell, "the cause"), cell.role});
  }
}

void Transcriber::register_id(const Cell& cell) {
  if (!ids_.add(id_in(cell), last_event_)) {
    throw error_at(
        line_,
        fmt::format("the id '{:.80}' is repeated: line {} has it too", spelling(cell), line_with_id(id_in(cell))),
        "ids must differ; to keep this as a plain field, use --map FIELD=id");
  }
}

void Transcriber::write_entity(const Record& record) {
  const Cell& subject = *record.find(entity_column);
  const Value entity = value_of(subject);
  if (entity.type() != Type::entity) {
    throw error_at(line_, fmt::format("'{:.80}' is not an entity, and this record has no 'kind'", spelling(subject)),
                   "an entity is a word and a number, such as person:12");
  }
  for (const Cell& cell : record.cells) {
    if (cell.column == entity_column || cell.column == kind_column) {
      continue;
    }
    const FactId fact = facts_[cell.column];
    if ((*catalog_)[fact].name != name_attribute) {
      set_attribute(fact, entity.entity(), value_of(cell));
    } else if (!is_blank(cell)) {
      const Symbol name = symbols_->intern(spelling(cell));
      entities_.give_name(entity.entity(), name);
      set_attribute(fact, entity.entity(), name);
    }
  }
}

void Transcriber::set_attribute(FactId fact, Entity entity, Value value) {
  if (!value.present()) {
    return;
  }
  Fact& attribute = (*catalog_)[fact];
  widen(attribute.parameters[0], entity);
  widen(attribute.parameters[1], value);
  Changes& changes = attributes_[fact];
  changes.events.emplace_back();  // None: it holds from the beginning.
  changes.cells.insert(changes.cells.end(), {entity, value});
  if (!attribute.is_attribute()) {
    changes.cells.push_back(Value::of_truth(true));
  }
  changes.width = attribute.is_attribute() ? 2 : 3;
}

void Transcriber::set_attribute(std::string_view name, Entity entity, Value value) {
  const FactId declared = catalog_->find_attribute(name);
  set_attribute(declared ? declared : declare_attribute(*catalog_, std::string{name}, false), entity, value);
}

void Transcriber::hand_over_attributes() {
  for (const auto& [fact, changes] : attributes_) {
    writer_->append(fact, changes);
  }
  attributes_.clear();
}

Value Transcriber::value_of(const Cell& cell) {
  const Meaning& meaning = meanings_[cell.column];
  if (meaning.holds_events) {
    return is_blank(cell) ? Value{} : earlier_event(cell, "the event");
  }
  if (meaning.entity_type != EntityType{}) {
    return is_blank(cell) ? Value{} : entity_in(cell, meaning.entity_type);
  }
  switch (cell.form) {
    case Form::null:
      return {};
    case Form::truth:
      return Value::of_truth(cell.number != 0);
    case Form::number:
      return Value::of_number(cell.number);
    default:
      return value_of_text(cell, meaning.reading);
  }
}

Value Transcriber::value_of_text(const Cell& cell, Reading reading) {
  switch (reading) {
    case Reading::point_number:
      return parse_numeral(cell.text, DecimalMark::point);
    case Reading::comma_number:
      return parse_numeral(cell.text, DecimalMark::comma);
    case Reading::truth:
      return Value::of_truth(parse_truth(cell.text).value());
    case Reading::date:
      return parse_full_date(cell.text).value();
    case Reading::text:
      break;
  }
  const Entity entity = cell.column == id_column ? Entity{} : entity_referred_to(cell.text);
  return entity ? Value{entity} : symbols_->intern(cell.text);
}

Value Transcriber::entity_in(const Cell& cell, EntityType type) {
  if (const std::optional<std::int64_t> number = whole_number_in(cell); number && *number <= UINT32_MAX) {
    // Games write -1 for nobody.
    return *number < 0 ? Entity{} : entities_.numbered(type, static_cast<std::uint32_t>(*number), line_);
  }
  const std::string text = spelling(cell);
  if (const Entity entity = entity_referred_to(text)) {
    return entity;
  }
  const std::string reference = fmt::format("{}:{}", catalog_->entity_types().at(type), text);
  return type_in_long_reference(reference) ? entity_referred_to(reference) : entity_named(text, type);
}

Entity Transcriber::entity_referred_to(std::string_view text) {
  if (const auto reference = parse_reference(text)) {
    return entities_.numbered(entities_.type_named(reference->type, line_), reference->number, line_);
  }
  const std::optional<std::string_view> type = type_in_long_reference(text);
  if (!type) {
    return {};
  }
  const Symbol reference = symbols_->intern(text);
  Entity& entity = renumbered_[reference];
  if (!entity) {
    if (!numbers_in_file_) {
      numbers_in_file_ = gather_entity_numbers();
    }
    entity = entities_.add_besides(entities_.type_named(*type, line_), *numbers_in_file_);
    set_attribute(name_attribute, entity, reference);
    set_attribute(source_id_field, entity, reference);
  }
  return entity;
}

Entities::NumberSet Transcriber::gather_entity_numbers() const {
  Entities::NumberSet numbers;
  spool_->for_each([&](const Heading& /*heading*/, const Record& record) {
    for (const Cell& cell : record.cells) {
      if (const auto reference = parse_reference(cell.text)) {
        numbers.insert(reference->number);
      } else if (meanings_[cell.column].entity_type != EntityType{}) {
        const std::int64_t number = whole_number_in(cell).value_or(0);
        numbers.insert(number > 0 && number <= UINT32_MAX ? static_cast<std::uint32_t>(number) : 0);
      }
    }
  });
  return numbers;
}

Entity Transcriber::entity_named(std::string_view name, EntityType type) {
  const Symbol symbol = symbols_->intern(name);
  const std::optional<Entity> known = entities_.find(type, symbol);
  if (!known) {
    throw error_at(line_, fmt::format("more than one entity is named '{:.80}'", name), "write its reference here");
  }
  if (*known) {
    return *known;
  }
  const Entity entity = entities_.add_named(type, symbol, line_);
  set_attribute(name_attribute, entity, symbol);
  return entity;
}

Value Transcriber::id_in(const Cell& cell) {
  if (const std::optional<std::int64_t> whole = whole_number_in(cell)) {
    return Value::of_number(static_cast<double>(*whole));
  }
  return cell.has_text() ? symbols_->intern(cell.text) : symbols_->intern(spelling(cell));
}

EventId Transcriber::earlier_event(const Cell& cell, std::string_view what) {
  const Value id = id_in(cell);
  if (const EventId event = ids_.find(id)) {
    return event;
  }
  const std::size_t line = line_with_id(id);
  if (line == 0) {
    throw error_at(line_, fmt::format("{} '{:.80}' is missing: no event has that id", what, spelling(cell)),
                   "to keep these as a plain field, give them another name with --map FIELD=COLUMN");
  }
  throw error_at(line_,
                 fmt::format("{} '{:.80}', on line {}, comes later or is this very event", what, spelling(cell), line),
                 "it must come earlier: by date, then step, then place in the file");
}

std::size_t Transcriber::line_with_id(Value id) {
  std::size_t line = 0;
  spool_->for_each([&](const Heading& heading, const Record& record) {
    const Cell* cell = record.find(id_column);
    if (line == 0 && heading.kind && cell != nullptr && id_in(*cell) == id) {
      line = record.line;
    }
  });
  return line;
}

void Transcriber::finish() {
  hand_over_attributes();
  widen_ancestors(*catalog_);
  writer_->save_catalog();
  if (last_time_) {
    writer_->aim_for(catalog_->clock == Clock::calendar ? Time::end_of(last_time_->date) : *last_time_);
  }
  writer_->finish(last_time_, true);
}

}  // namespace hearsay::importing
