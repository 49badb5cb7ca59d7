#include "cli/reading.h"

#include <fmt/format.h>

#include <ostream>
#include <set>

#include "core/log/notation.h"
#include "query/curate/records.h"
#include "query/english.h"

namespace hearsay::cli {

Moment moment_by(const Arguments& arguments, std::string_view option, const History& history) {
  const std::optional<std::string> date = arguments.text(option);
  if (!date) {
    return history.end();
  }
  // The history knows nothing of later days, so nobody ages through them.
  const Time time = parse_time(*date, history.catalog().clock, Bound::upper);
  return time < history.end().time ? history.moment_at(time) : history.end();
}

Moment moment_before(const Arguments& arguments, std::string_view option, const History& history) {
  const std::optional<std::string> date = arguments.text(option);
  if (!date) {
    return {{}, history.head().first_timestep.value_or(Time{})};
  }
  const Time time = parse_time(*date, history.catalog().clock, Bound::lower);
  return {history.timeline().first_from(time).previous(), time};
}

std::optional<EventId> event_named(std::string_view text, const History& history) {
  text.remove_prefix(text.starts_with('#') ? 1 : 0);
  if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  const EventId event{parse_number<std::uint32_t>(text).value_or(0)};
  if (!event || event > history.last_event()) {
    throw Error{fmt::format("there is no event {}", text),
                fmt::format("this history has {}, numbered from 1, which `log` lists",
                            counted(history.last_event().number, "event"))};
  }
  return event;
}

std::vector<KindId> kinds_named(std::span<const std::string> names, const Catalog& catalog) {
  std::set<KindId> kinds;
  for (const std::string& name : names) {
    const KindId kind = catalog.find_kind(name);
    if (!kind) {
      throw unknown_name("kind", name, names_in(catalog.kinds()));
    }
    const std::vector<KindId> family = catalog.family_of(kind);
    kinds.insert(family.begin(), family.end());
  }
  return {kinds.begin(), kinds.end()};
}

curate::Listing listing_for(Format format) {
  if (format == Format::csv) {
    return curate::Listing::csv;
  }
  return format == Format::json ? curate::Listing::json_array : curate::Listing::json_lines;
}

void print_csv(const Console& console, const Rows& rows) {
  for (const std::vector<std::string>& row : rows) {
    console.out << curate::csv_row(row);
  }
}

void print_objects(const Console& console, Format format, std::span<const std::string> objects) {
  if (format == Format::json) {
    console.out << fmt::format("[{}]\n", fmt::join(objects, ",\n"));
  } else if (!objects.empty()) {
    console.out << fmt::format("{}\n", fmt::join(objects, "\n"));
  }
}

void print_heading(const Console& console, std::string_view text) {
  console.out << styled(console, Style::strong, printable(text)) << '\n';
}

std::string wrapped(const Console& console, std::string_view text, std::size_t indent) {
  const std::size_t width = console.out_is_terminal ? 79 - indent : std::string_view::npos;
  std::string lines;
  while (!text.empty()) {
    std::size_t end = text.size() <= width ? text.size() : text.rfind(' ', width);
    end = end == std::string_view::npos ? std::min(text.find(' '), text.size()) : end;
    lines += fmt::format("{:{}}{}\n", "", indent, text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::pair<std::string, std::string> tree_rules(const std::string& above, bool is_last) {
  return {above + (is_last ? "└─ " : "├─ "), above + (is_last ? "   " : "│  ")};
}

}  // namespace hearsay::cli
