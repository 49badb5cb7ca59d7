#include "query/syntax/builder.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <array>

#include "core/log/notation.h"

namespace hearsay::sift {

void ScriptBuilder::expected(std::string_view here, std::string_view what) const {
  throw script_->source().expected(offset_of(here), what);
}

Name ScriptBuilder::name_of(std::string_view token) const {
  const std::string_view bare = token.substr(token.starts_with('@') || token.starts_with('?') ? 1 : 0);
  return {expr::unquoted(bare), offset_of(token), bare.starts_with('`'), token.starts_with('@')};
}

std::int64_t ScriptBuilder::whole(std::string_view digits, std::int64_t most) const {
  const std::optional<std::int64_t> number = parse_number<std::int64_t>(digits);
  if (!number || *number > most) {
    throw script_->source().error(offset_of(digits), fmt::format("this number may be at most {}", most));
  }
  return *number;
}

void ScriptBuilder::make_room(std::size_t held, std::size_t offset, std::string_view things) const {
  constexpr std::size_t most_listed = 1000;
  if (held >= most_listed) {
    throw script_->source().error(offset, fmt::format("this is past the limit of {} {}", most_listed, things));
  }
}

bool ScriptBuilder::expression(std::string_view& rest) {
  std::optional<Tree> tree = parser_.try_parse(offset_of(rest));
  if (tree) {
    rest = script_->source().text.substr(tree->end);
    values_.push_back(std::move(*tree));
  }
  return tree.has_value();
}

void ScriptBuilder::leaf(std::string_view token, Form form) {
  const std::size_t offset = offset_of(token);
  values_.push_back(
      {.form = form, .offset = offset, .begin = offset, .end = offset + token.size(), .text = name_of(token).text});
}

void ScriptBuilder::member(std::string_view token) {
  Tree owner = take_value();
  if (owner.height >= expr::nesting_limit) {
    expected(token, "a shorter path");
  }
  leaf(token, Form::member);
  values_.back().begin = owner.begin;
  values_.back().height = owner.height + 1;
  values_.back().operands.push_back(std::move(owner));
}

Tree ScriptBuilder::take_value() {
  Tree tree = std::move(values_.back());
  values_.pop_back();
  return tree;
}

void ScriptBuilder::declaration(std::string_view keyword, bool is_fact) {
  script_->declarations.push_back({.script = script_, .begin = offset_of(keyword), .is_fact = is_fact});
}

void ScriptBuilder::declared_name(std::string_view token) { script_->declarations.back().name = name_of(token); }

void ScriptBuilder::parameter(std::string_view token) {
  constexpr std::size_t most_parameters = 32;
  std::vector<Name>& parameters = script_->declarations.back().parameters;
  const Name name = name_of(token);
  if (std::ranges::count(parameters, name.text, &Name::text) > 0) {
    throw script_->source().error(name.offset, fmt::format("{} is already a parameter", token));
  }
  if (parameters.size() == most_parameters) {
    throw script_->source().error(name.offset, fmt::format("this has more than {} parameters", most_parameters));
  }
  parameters.push_back(name);
}

void ScriptBuilder::open_symmetry(std::string_view /*here*/) {
  Declaration& declared = script_->declarations.back();
  declared.symmetries.push_back({.first = declared.parameters.size()});
}

void ScriptBuilder::close_symmetry(std::string_view here) {
  constexpr std::size_t most_symmetric = 4;
  Declaration& declared = script_->declarations.back();
  Declaration::Symmetry& symmetry = declared.symmetries.back();
  symmetry.count = declared.parameters.size() - symmetry.first;
  if (symmetry.count > most_symmetric) {
    throw script_->source().error(offset_of(here) - 1,
                                  fmt::format("at most {} parameters may come in any order", most_symmetric));
  }
}

void ScriptBuilder::close_declaration(std::string_view here) { script_->declarations.back().end = offset_of(here); }
void ScriptBuilder::find(std::string_view /*keyword*/) { script_->find.emplace(); }
void ScriptBuilder::wish(std::string_view /*keyword*/, Wish wished) { script_->wish = wished; }

void ScriptBuilder::item(std::string_view /*here*/, List list) {
  constexpr std::array<std::string_view, 3> names{"columns", "sort keys", "notable values"};
  std::vector<Item>& items =
      list == List::notable ? story().notable : (list == List::columns ? script_->find->columns : script_->find->order);
  make_room(items.size(), values_.back().begin, names.at(static_cast<std::size_t>(list)));
  item_ = &items.emplace_back();
  item_->value = take_value();
}

void ScriptBuilder::alias(std::string_view token) { item_->alias = name_of(token); }
void ScriptBuilder::direction(std::string_view keyword) { item_->is_descending = keyword == "desc"; }
void ScriptBuilder::limit(std::string_view digits) { script_->find->limit = whole(digits, INT64_MAX); }

void ScriptBuilder::tell(std::string_view quoted) {
  if (!story().tell.empty()) {
    throw script_->source().error(offset_of(quoted), "there is already a 'tell'");
  }
  const std::string_view text = script_->source().text;
  const std::size_t end = offset_of(quoted) + quoted.size() - 1;
  std::vector<Phrase> phrases(1);
  for (std::size_t at = offset_of(quoted) + 1; at < end; ++at) {
    const bool is_doubled = (text[at] == '{' || text[at] == '}') && text[at + 1] == text[at];
    if (text[at] == '{' && !is_doubled) {
      make_room(phrases.size() - 1, at, "values in one 'tell'");
      at = hole(phrases.back(), at, end);
      phrases.emplace_back();
    } else if (text[at] == '\n') {
      // A long sentence may be wrapped and indented.
      absl::StripTrailingAsciiWhitespace(&phrases.back().words);
      phrases.back().words += ' ';
      at = text.find_first_not_of(" \t\n", at) - 1;
    } else {
      at += is_doubled ? 1 : 0;
      phrases.back().words += text[at];
    }
  }
  for (Phrase& phrase : phrases) {
    phrase.words = expr::unquoted('"' + phrase.words + '"');
  }
  story().tell = std::move(phrases);
}

/// Reads `{value}`, `{value:style}` or `{value:?facet}`, and gives the offset of the closing brace.
std::size_t ScriptBuilder::hole(Phrase& phrase, std::size_t brace, std::size_t end) {
  const std::string_view text = script_->source().text.substr(0, end);
  phrase.value = parser_.parse(brace + 1);
  const std::size_t after = text.find_first_not_of(' ', phrase.value->end);
  const std::size_t closer = text.find('}', after);
  if (closer == std::string_view::npos || (after != closer && text[after] != ':')) {
    throw script_->source().error(brace, "this '{' does not hold one value and then '}'", "Write '{{' for a brace.");
  }
  if (after != closer && text[after + 1] == '?') {
    phrase.facet = parser_.parse(after + 1);
    if (text.find_first_not_of(' ', phrase.facet->end) != closer) {
      throw script_->source().error(after + 1, "expected one facet and then '}'", "As in {?value:?facet}.");
    }
  } else if (after != closer) {
    phrase.style = Name{std::string{text.substr(after + 1, closer - after - 1)}, after + 1};
  }
  return closer;
}

void ScriptBuilder::open_group(std::string_view here) {
  parser_.descend(offset_of(here));
  groups_.emplace_back();
}

Group ScriptBuilder::take_group() {
  parser_.ascend();
  Group group = std::move(groups_.back());
  groups_.pop_back();
  return group;
}

void ScriptBuilder::close_inner_group(std::string_view /*here*/) {
  Group group = take_group();
  clause().groups.push_back(std::move(group));
}

void ScriptBuilder::close_story(std::string_view /*here*/) { story().clauses = take_group(); }
void ScriptBuilder::close_until(std::string_view /*here*/) { script_->declarations.back().until = take_group(); }

void ScriptBuilder::open_clause(std::string_view here) { groups_.back().push_back({.begin = offset_of(here)}); }
void ScriptBuilder::shape(std::string_view /*keyword*/, Clause::Shape chosen) { clause().shape = chosen; }
void ScriptBuilder::operand(std::string_view /*here*/) { clause().operands.push_back(take_value()); }
void ScriptBuilder::role(std::string_view token) { clause().role = name_of(token); }
void ScriptBuilder::close_clause(std::string_view here) { clause().end = offset_of(here); }

void ScriptBuilder::open_call(std::string_view here) {
  clause().calls.push_back({.begin = offset_of(here), .is_next = std::exchange(next_is_pending_, false)});
}

void ScriptBuilder::label(std::string_view /*here*/) { call().label = take_value(); }
void ScriptBuilder::called_name(std::string_view token) { call().names.push_back(name_of(token)); }
void ScriptBuilder::chain(std::string_view /*mark*/) { call().is_chain = true; }

void ScriptBuilder::field(std::string_view token) {
  make_room(call().arguments.size(), offset_of(token), "arguments");
  call().arguments.push_back({.field = token.empty() ? std::nullopt : std::optional{name_of(token)}});
}

void ScriptBuilder::argument(std::string_view /*here*/) { call().arguments.back().value = take_value(); }
void ScriptBuilder::close_call(std::string_view here) { call().end = offset_of(here); }
void ScriptBuilder::next(std::string_view /*keyword*/) { next_is_pending_ = true; }

void ScriptBuilder::tense(std::string_view keyword, Tense chosen) {
  if (call().timing.tense != Tense::present) {
    throw script_->source().error(offset_of(keyword), "this clause already has a time");
  }
  call().timing = {.tense = chosen, .offset = offset_of(keyword)};
}

void ScriptBuilder::when(std::string_view /*here*/) { call().timing.when = take_value(); }

void ScriptBuilder::window_count(std::string_view digits) {
  within() = Within{{.count = whole(digits, INT32_MAX)}, offset_of(digits)};
}

void ScriptBuilder::window_unit(std::string_view /*word*/, Unit unit) { within()->window.unit = unit; }

}  // namespace hearsay::sift
