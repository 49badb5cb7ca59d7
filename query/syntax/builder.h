#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "core/expr/parser.h"
#include "query/syntax/script.h"

namespace hearsay::sift {

/// Fills in a script as the grammar recognises its parts. Each action is given the text that its rule matched, and
/// each rule of the builder's own is given the rest of the text, to shorten.
class ScriptBuilder {
 public:
  enum class List : std::uint8_t { columns, order, notable };

  ScriptBuilder(Script& script, expr::Dialect dialect)
      : script_(&script), parser_(script.source(), std::move(dialect)) {}

  [[noreturn]] void expected(std::string_view here, std::string_view what) const;
  [[nodiscard]] std::size_t offset_of(std::string_view part) const { return part.data() - script_->file.text.data(); }

  // Values wait on a stack until something takes them.
  bool expression(std::string_view& rest);
  void leaf(std::string_view token, Form form);
  void member(std::string_view token);
  Tree take_value();

  void declaration(std::string_view keyword, bool is_fact);
  void declared_name(std::string_view token);
  void parameter(std::string_view token);
  void open_symmetry(std::string_view here);
  void close_symmetry(std::string_view here);
  void close_declaration(std::string_view here);
  void find(std::string_view keyword);
  void wish(std::string_view keyword, Wish wished);
  void item(std::string_view here, List list);
  void alias(std::string_view token);
  void direction(std::string_view keyword);
  void limit(std::string_view digits);
  void tell(std::string_view quoted);

  void open_group(std::string_view here);
  Group take_group();
  void close_inner_group(std::string_view here);
  void close_story(std::string_view here);
  void close_until(std::string_view here);

  void open_clause(std::string_view here);
  void shape(std::string_view keyword, Clause::Shape chosen);
  void operand(std::string_view here);
  void role(std::string_view token);
  void close_clause(std::string_view here);

  void open_call(std::string_view here);
  void label(std::string_view here);
  void called_name(std::string_view token);
  void chain(std::string_view mark);
  void field(std::string_view token);
  void argument(std::string_view here);
  void close_call(std::string_view here);
  void next(std::string_view keyword);
  void tense(std::string_view keyword, Tense chosen);
  void when(std::string_view here);
  void window_count(std::string_view digits);
  void window_unit(std::string_view word, Unit unit);

 private:
  [[nodiscard]] Name name_of(std::string_view token) const;
  [[nodiscard]] std::int64_t whole(std::string_view digits, std::int64_t most) const;
  /// Throws if a list that holds so many can take no more.
  void make_room(std::size_t held, std::size_t offset, std::string_view things) const;
  std::size_t hole(Phrase& phrase, std::size_t brace, std::size_t end);
  Clause& clause() { return groups_.back().back(); }
  Call& call() { return clause().calls.back(); }
  Story& story() { return script_->find ? script_->find->story : script_->declarations.back().story; }
  std::optional<Within>& within() { return clause().shape == Clause::Shape::calls ? call().within : clause().within; }

  Script* script_;
  expr::Parser parser_;
  std::vector<Tree> values_;
  std::vector<Group> groups_;
  Item* item_ = nullptr;
  bool next_is_pending_ = false;
};

}  // namespace hearsay::sift
