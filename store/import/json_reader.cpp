#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <deque>

#include "store/import/numerals.h"
#include "store/import/readers.h"

namespace hearsay::importing {
namespace {

namespace dom = simdjson::dom;

static_assert(Input::padding >= simdjson::SIMDJSON_PADDING);

constexpr std::string_view json_space = " \t\r\n";

/// Finds where each object ends, since simdjson cannot stream the members of an array.
class ObjectSplitter {
 public:
  explicit ObjectSplitter(Input& input) : input_(&input) {}

  /// The next byte that is not white space, without taking it.
  std::optional<char> peek() {
    do {
      for (const char byte : input_->window()) {
        if (json_space.find(byte) == std::string_view::npos) {
          return byte;
        }
        skip();
      }
    } while (input_->extend());
    return std::nullopt;
  }

  bool accept(char byte) {
    const bool found = peek() == byte;
    if (found) {
      skip();
    }
    return found;
  }

  /// It lasts until the next call of anything here.
  std::string_view take_object() {
    if (peek() != '{') {
      throw error_at(line(), "expected a JSON object", R"(a record looks like {"kind": "gift", "actor": "person:1"})");
    }
    Extent extent;
    bool has_ended = false;
    while (!has_ended) {
      has_ended = extent.find_end(input_->window());
      if (extent.length > max_record_bytes) {
        throw record_too_large(line(), "is a brace missing? Records go one to a line, or in one array");
      }
      if (!has_ended && !input_->extend()) {
        throw error_at(line(), "this record is never closed", "look for a missing brace or quote");
      }
    }
    const std::string_view object = input_->window().substr(0, extent.length);
    lines_.pass(extent.spans_lines ? object : "}");
    input_->consume(extent.length);
    return object;
  }

  [[nodiscard]] std::size_t line() const { return lines_.line(); }

 private:
  struct Extent {
    std::size_t length = 0;
    std::size_t depth = 0;
    bool in_string = false;
    bool spans_lines = false;

    /// Goes on from where it stopped, in a window that has grown.
    bool find_end(std::string_view text) {
      std::size_t at = length;
      bool ended = false;
      while (at < text.size() && !ended) {
        const char byte = text[at++];
        if (byte == '"') {
          in_string = !in_string;
        } else if (in_string) {
          at += byte == '\\' ? 1 : 0;
        } else if (byte == '{') {
          ++depth;
        } else if (byte == '}') {
          ended = --depth == 0;
        } else if (byte < ' ') {
          spans_lines = true;
        }
      }
      length = at;
      return ended;
    }
  };

  void skip() {
    lines_.pass(input_->window().front());
    input_->consume(1);
  }

  Input* input_;
  LineCounter lines_;
};

/// Turns the text of one object into a record.
class ObjectReader {
 public:
  explicit ObjectReader(Columns& columns) : columns_(&columns) {}

  const Record& read(std::string_view text, std::size_t line) {
    record_.line = line;
    record_.cells.clear();
    made_text_.clear();
    ++serial_;
    dom::object object;
    if (const auto failure = parser_.parse(text.data(), text.size(), false).get(object)) {
      throw malformed(text, failure);
    }
    add_members(object, {}, 1);
    return record_;
  }

 private:
  [[nodiscard]] Error malformed(std::string_view text, simdjson::error_code failure) const {
    if (failure == simdjson::UTF8_ERROR) {
      return error_at(record_.line, "this record is not UTF-8", save_as_utf8);
    }
    if (failure == simdjson::DEPTH_ERROR) {
      return error_at(record_.line, fmt::format("this record is nested past the limit of {} levels", max_nesting));
    }
    const bool has_no_number =
        text.find("NaN") != std::string_view::npos || text.find("Infinity") != std::string_view::npos;
    return error_at(record_.line, "this record is not valid JSON",
                    has_no_number ? "JSON has no NaN or Infinity: write null" : simdjson::error_message(failure));
  }

  void add_members(dom::object object, std::string_view prefix, std::size_t depth) {
    if (depth > max_nesting) {
      throw error_at(record_.line, fmt::format("this record is nested past the limit of {} levels", max_nesting));
    }
    for (const auto [key, value] : object) {
      const std::string_view name = prefix.empty() ? key : keep(fmt::format("{}_{}", prefix, key));
      const ColumnId column = columns_->of_key(name, record_.line);
      if (value.is_object() && column != causes_column) {
        add_members(value.get_object().value_unsafe(), name, depth + 1);
      } else if (!value.is_null()) {
        add_field(column, value);
      }
    }
  }

  void add_field(ColumnId column, dom::element value) {
    if (std::exchange(last_record_with_.grow_to(column), serial_) == serial_) {
      throw error_at(record_.line, fmt::format("this record gives '{}' twice", (*columns_)[column]),
                     "--map FIELD=COLUMN can give one of them another name");
    }
    if (!value.is_array()) {
      add_cell(column, value, false);
      return;
    }
    const dom::array members = value.get_array().value_unsafe();
    for (const dom::element member : members) {
      add_cell(column, member, true);
    }
  }

  void add_cell(ColumnId column, dom::element value, bool in_list) {
    Cell& cell = record_.cells.emplace_back(column == causes_column ? cause_cell(value) : plain_cell(value));
    cell.column = column;
    cell.in_list = in_list;
  }

  Cell cause_cell(dom::element cause) {
    if (!cause.is_object()) {
      return plain_cell(cause);
    }
    dom::element event;
    if (cause["event"].get(event) != simdjson::SUCCESS) {
      throw error_at(record_.line, "a cause has no 'event'", R"(write 12, or {"event": 12, "role": "motive"})");
    }
    Cell cell = plain_cell(event);
    if (dom::element role; cause["role"].get(role) == simdjson::SUCCESS && !role.is_null()) {
      const std::string name = spelling(plain_cell(role));
      const std::optional<Role> known = role_named(name);
      if (!known) {
        throw unknown_name("role", name, std::vector<std::string>(role_names.begin(), role_names.end()),
                           {.line = record_.line});
      }
      cell.role = *known;
    }
    return cell;
  }

  Cell plain_cell(dom::element value) {
    switch (value.type()) {
      case dom::element_type::NULL_VALUE:
        return {};
      case dom::element_type::BOOL:
        return {.form = Form::truth, .number = value.get_bool().value_unsafe() ? 1.0 : 0.0};
      case dom::element_type::STRING:
        return {.form = Form::text, .text = value.get_string().value_unsafe()};
      case dom::element_type::DOUBLE:
        return {.form = Form::number, .number = value.get_double().value_unsafe()};
      case dom::element_type::INT64:
        if (const std::int64_t whole = value.get_int64().value_unsafe(); is_exact(whole)) {
          return {.form = Form::number, .number = static_cast<double>(whole)};
        }
        [[fallthrough]];
      default:  // What no value can hold exactly is kept as its JSON.
        return {.form = Form::text, .text = keep(simdjson::minify(value))};
    }
  }

  std::string_view keep(std::string text) { return made_text_.emplace_back(std::move(text)); }

  Columns* columns_;
  dom::parser parser_;
  Record record_;
  std::deque<std::string> made_text_;
  std::uint64_t serial_ = 0;
  Table<ColumnId, std::uint64_t> last_record_with_;
};

}  // namespace

bool looks_like_json(const Input& input) {
  const std::size_t first = input.window().find_first_not_of(json_space);
  return first == std::string_view::npos || input.window()[first] == '{' || input.window()[first] == '[';
}

void read_json(Input& input, Columns& columns, const RecordSink& take) {
  ObjectSplitter splitter{input};
  ObjectReader reader{columns};
  const bool is_array = splitter.accept('[');
  while (splitter.peek() && !(is_array && splitter.peek() == ']')) {
    const std::size_t line = splitter.line();
    take(reader.read(splitter.take_object(), line));
    splitter.accept(',');
  }
  if (is_array && !splitter.accept(']')) {
    throw error_at(splitter.line(), "the array is never closed", "the file may have been cut short");
  }
  if (splitter.peek()) {
    throw error_at(splitter.line(), "there is more after the end of the array");
  }
}

}  // namespace hearsay::importing
