#include "cli/repl/statements.h"

#include <fmt/format.h>
#include <histedit.h>

#include <algorithm>
#include <memory>

#include "cli/session.h"
#include "core/log/error.h"
#include "core/log/notation.h"
#include "query/sift.h"

namespace hearsay::cli {
namespace {

constexpr std::string_view white_space = " \t\r\n";

/// From the first thing that is neither space nor comment.
std::string_view substance_of(std::string_view text) {
  while (true) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(white_space)));
    if (!text.starts_with('#')) {
      return text;
    }
    text.remove_prefix(std::min(text.size(), text.find('\n')));
  }
}

bool ends_statement(std::string_view text) {
  return text.substr(0, text.find_last_not_of(white_space) + 1).ends_with(';');
}

bool is_malformed(const std::string& text) { return sift::completeness(text) == sift::Completeness::malformed; }

}  // namespace

bool starts_sift(std::string_view text) {
  text = substance_of(text);
  const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n?`"));
  return word == "find" || word == "pattern" || word == "fact" || word == "explain";
}

std::vector<std::string> split_command(const std::string& text) {
  const std::unique_ptr<Tokenizer, void (*)(Tokenizer*)> tokenizer{tok_init(nullptr), tok_end};
  int count = 0;
  const char** words = nullptr;
  if (tok_str(tokenizer.get(), text.c_str(), &count, &words) != 0) {
    throw Error{"a quote is never closed", "put a name that has an apostrophe in double quotes"};
  }
  return {words, words + count};
}

Line StatementReader::next_line(const std::string& prompt) {
  return held_ ? *std::exchange(held_, std::nullopt) : lines_->read(prompt);
}

// The statement is parsed again after each line, so its cost grows as the square of its length.
void StatementReader::extend(std::string_view text) {
  constexpr std::ptrdiff_t most_lines = 500;
  text_ += text;
  if (text_.size() > most_typed_bytes || std::ranges::count(text_, '\n') >= most_lines) {
    throw Error{fmt::format("a statement is over the limit of {} lines or {} KiB", most_lines, most_typed_bytes >> 10U),
                "is a brace left open? A longer program runs with `sift -f FILE`"};
  }
}

std::optional<std::string> StatementReader::next(const std::string& prompt) {
  text_.clear();
  while (true) {
    const Line line = next_line(prompt);
    if (line.status == Line::Status::end_of_input) {
      return std::nullopt;
    }
    if (substance_of(line.text).empty()) {
      // Comments just above a pattern describe it.
      line.text.find('#') == std::string::npos ? text_.clear() : extend(line.text + '\n');
      continue;
    }
    if (!starts_sift(line.text)) {
      lines_->remember(line.text);
      return line.text.substr(0, ends_statement(line.text) ? line.text.rfind(';') : std::string::npos);
    }
    extend(line.text);
    const bool is_whole =
        finish_program(std::string(std::max<std::size_t>(display_width(prompt), 5) - 5, ' ') + "...> ");
    lines_->remember(text_);
    if (is_whole) {
      return text_;
    }
    text_.clear();
  }
}

bool StatementReader::finish_program(const std::string& prompt) {
  while (!ends_statement(text_)) {
    const sift::Completeness state = sift::completeness(text_);
    const bool may_end = state != sift::Completeness::unfinished;
    if (may_end && !lines_->is_ahead()) {
      break;
    }
    // A script or a paste may go on, as with `order by`, after a line that could have been the last.
    Line line = next_line(prompt);
    if (line.status == Line::Status::abandoned) {
      return false;
    }
    const bool is_indented = line.text.starts_with(' ') || line.text.starts_with('\t') || line.text.starts_with('}');
    const bool goes_on = !substance_of(line.text).empty() && !starts_sift(line.text) &&
                         (is_indented || !is_malformed(text_ + '\n' + line.text));
    if (line.status == Line::Status::end_of_input || (may_end && !goes_on)) {
      held_ = std::move(line);
      break;
    }
    extend('\n' + line.text);
  }
  return true;
}

}  // namespace hearsay::cli
