#include "query/curate/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/log/notation.h"
#include "query/json_string.h"

namespace hearsay::curate {
namespace {

bool is_number_or_date(std::string_view cell) {
  const auto has_only = [&](std::string_view marks) { return cell.find_first_not_of(marks) == std::string_view::npos; };
  return has_only("-0123456789.") || (has_only("-0123456789.e+") && parse_number<double>(cell));
}

void append_whole(std::int64_t number, std::string& out) {
  const fmt::format_int digits{number};
  out.append(digits.data(), digits.size());
}

}  // namespace

JsonRecords::JsonRecords(const History& history) : history_(&history) {
  for (const Kind& kind : history.catalog().kinds()) {
    Keys keys{.kind = fmt::format(R"(,"kind":{})", json_string(kind.name))};
    std::vector<std::string> ancestors;
    for (KindId wider = kind.extends; wider; wider = history.catalog()[wider].extends) {
      ancestors.push_back(json_string(history.catalog()[wider].name));
    }
    if (!ancestors.empty()) {
      keys.kind += fmt::format(R"(,"_extends":[{}])", fmt::join(ancestors, ","));
    }
    for (const Field& field : kind.fields) {
      keys.fields.push_back(fmt::format(",{}:", json_string(field.name)));
    }
    keys_.add(std::move(keys));
  }
  for (const auto& [type, name] : history.catalog().entity_types()) {
    type_openings_.resize(static_cast<std::size_t>(type) + 1);
    type_openings_.back() = json_string(name);
    type_openings_.back().back() = ':';
  }
}

void JsonRecords::append(const Event& event, std::string& out) {
  const Keys& keys = keys_[event.kind];
  out += R"({"id":)";
  append_whole(event.id.number, out);
  append_time(event.time, out);
  out += keys.kind;
  for (std::size_t field = 0; field < keys.fields.size(); ++field) {
    if (event.cells[field].present()) {
      out += keys.fields[field];
      append_field(event, field, out);
    }
  }
  out += R"(,"causes":[)";
  for (const Cause& cause : event.causes) {
    out += &cause == event.causes.data() ? std::string_view{R"({"event":)"} : std::string_view{R"(,{"event":)"};
    append_whole(cause.event.number, out);
    out += R"(,"role":")";
    out += name_of(cause.role);
    out += R"("})";
  }
  out += "]}";
}

void JsonRecords::append_time(Time time, std::string& out) {
  if (time != time_ || time_members_.empty()) {
    time_ = time;
    time_members_.clear();
    if (history_->catalog().clock == Clock::calendar) {
      time_members_ += fmt::format(R"(,"date":"{}")", to_string(time.date));
    }
    if (time.step != Time::no_step) {
      time_members_ += fmt::format(R"(,"step":{})", time.step);
    }
  }
  out += time_members_;
}

void JsonRecords::append_field(const Event& event, std::size_t field, std::string& out) {
  if (event.cells[field].type() != Type::list) {
    return append(event.cells[field], out);
  }
  char separator = '[';
  for (const Value member : event.values(field)) {
    out += std::exchange(separator, ',');
    append(member, out);
  }
  out += ']';
}

std::string JsonRecords::plain_field(const Event& event, std::size_t field) {
  if (event.cells[field].type() != Type::list) {
    return to_string(event.cells[field], history_->catalog(), history_->symbols());
  }
  std::string list;
  append_field(event, field, list);
  return list;
}

void JsonRecords::append(Value value, std::string& out) {
  switch (value.type()) {
    case Type::entity:
      out += type_openings_[static_cast<std::size_t>(value.entity().type)];
      append_whole(value.entity().number, out);
      out += '"';
      break;
    case Type::text:
      append_text(value.text(), out);
      break;
    case Type::event:
      append_whole(value.event().number, out);
      break;
    case Type::date:
      out += fmt::format(R"("{}")", to_string(value.date()));
      break;
    case Type::absent:
      out += "null";
      break;
    default:
      out += to_string(value, history_->catalog(), history_->symbols());
  }
}

void JsonRecords::append_text(Symbol text, std::string& out) {
  // The words that recur come early. A history may have a hundred million others.
  constexpr std::uint32_t most_kept = 1U << 16U;
  if (text.number > most_kept) {
    out += json_string(history_->symbols()[text]);
    return;
  }
  std::string& quoted = texts_.grow_to(text);
  if (quoted.empty()) {
    quoted = json_string(history_->symbols()[text]);
  }
  out += quoted;
}

CsvRecords::CsvRecords(const History& history, std::span<const KindId> kinds) : history_(&history), json_(history) {
  std::map<std::string_view, std::size_t> by_name;
  for (const KindId kind : kinds) {
    std::vector<Placement>& placements = placements_.grow_to(kind);
    for (const Field& field : history.catalog()[kind].fields) {
      const auto [column, is_new] = by_name.emplace(field.name, columns_.size());
      if (is_new) {
        columns_.push_back(field.name);
      }
      placements.push_back({.column = column->second, .field = placements.size()});
    }
    std::ranges::sort(placements, {}, &Placement::column);
  }
}

std::string CsvRecords::header() const {
  std::vector<std::string> names{"id", "date", "step", "kind", "causes"};
  names.insert(names.end(), columns_.begin(), columns_.end());
  return csv_row(names);
}

void CsvRecords::append(const Event& event, std::string& out) {
  append_whole(event.id.number, out);
  out += ',';
  if (history_->catalog().clock == Clock::calendar) {
    if (event.time.date != date_ || spelled_date_.empty()) {
      date_ = event.time.date;
      spelled_date_ = to_string(date_);
    }
    out += spelled_date_;
  }
  out += ',';
  if (event.time.step != Time::no_step) {
    append_whole(event.time.step, out);
  }
  out += ',';
  append_csv_text(history_->catalog()[event.kind].name, out);
  out += ',';
  for (const Cause& cause : event.causes) {
    out += &cause == event.causes.data() ? "" : " ";
    append_whole(cause.event.number, out);
    if (cause.role != Role::trigger) {
      out += ':';
      out += name_of(cause.role);
    }
  }
  std::size_t columns_begun = 0;
  for (const auto [column, field] : placements_.grow_to(event.kind)) {
    out.append(column + 1 - std::exchange(columns_begun, column + 1), ',');
    append_cell(event, field, out);
  }
  out.append(columns_.size() - columns_begun, ',');
  out += '\n';
}

void CsvRecords::append_cell(const Event& event, std::size_t field, std::string& out) {
  const Value value = event.cells[field];
  if (value.type() == Type::text) {
    append_csv_text(history_->symbols()[value.text()], out);
  } else if (value.type() == Type::list) {
    list_.clear();
    json_.append_field(event, field, list_);
    append_csv_text(list_, out);
  } else {
    out += to_string(value, history_->catalog(), history_->symbols());
  }
}

void append_csv_text(std::string_view text, std::string& out) {
  const bool is_quoted = std::ranges::any_of(text, [](char letter) {
    return letter == ',' || letter == ';' || letter == '"' || letter == '\n' || letter == '\r' || letter == '\t';
  });
  if (is_quoted) {
    out += '"';
  }
  if (text.substr(0, 1).find_first_of("=+-@\t\r") == 0) {
    out += '\'';
  }
  if (!is_quoted) {
    out += text;
    return;
  }
  for (const char letter : text) {
    out += letter;
    if (letter == '"') {
      out += letter;
    }
  }
  out += '"';
}

std::string csv_row(std::span<const std::string> cells) {
  std::string row;
  for (const std::string& cell : cells) {
    row += &cell == cells.data() ? "" : ",";
    if (is_number_or_date(cell)) {
      row += cell;
    } else {
      append_csv_text(cell, row);
    }
  }
  return row + '\n';
}

}  // namespace hearsay::curate
