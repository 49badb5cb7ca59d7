#include "query/bind/literals.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include "core/log/notation.h"

namespace hearsay::sift {
namespace {

/// Searches the whole history for a word among the values of some fields, and remembers the others that it meets.
class WordSearch {
 public:
  WordSearch(const Facts& facts, std::string_view word)
      : facts_(&facts), word_(word), wanted_(facts.history().symbols().find(word).value_or(Symbol{})) {}

  bool finds(const Sort::Origin& origin) {
    if (origin.kind) {
      return in_field(origin);
    }
    return origin.fact ? in_fact(origin) : in_kinds();
  }

  /// For a value whose origin is unknown, or too large to search.
  bool in_any_text() {
    for (std::size_t n = 0; !wanted_.present() && n < facts_->history().symbols().size(); ++n) {
      met_.insert(Symbol::from_index(n));
    }
    return wanted_.present();
  }

  [[nodiscard]] std::vector<std::string> others() const {
    std::vector<std::string> words = kinds_;
    for (const Symbol symbol : met_) {
      words.emplace_back(facts_->history().symbols()[symbol]);
    }
    std::ranges::sort(words);
    return words;
  }

 private:
  bool meets(Value value) {
    if (value.type() == Type::text) {
      met_.insert(value.text());
    }
    return value.present() && value == wanted_;
  }

  bool in_field(const Sort::Origin& origin) {
    std::vector<Value> cells;
    return std::ranges::any_of(facts_->history().segments(), [&](const Segment& segment) {
      if (segment.rows(origin.kind) == 0) {
        return false;
      }
      const Block block = facts_->history().block(segment, origin.kind);
      const ColumnView column = block.column(origin.position);
      cells.resize(column.cell_count());
      column.decode(cells);
      return std::ranges::any_of(cells, [&](Value value) { return meets(value); });
    });
  }

  bool in_fact(const Sort::Origin& origin) {
    if (facts_->catalog()[origin.fact].on_demand) {
      return in_any_text();
    }
    const auto table = facts_->spells({origin.fact});
    for (std::size_t row = 0; row < table->spells.size(); ++row) {
      if (meets(table->arguments(row)[origin.position])) {
        return true;
      }
    }
    return false;
  }

  bool in_kinds() {
    kinds_ = names_in(facts_->catalog().kinds());
    return static_cast<bool>(facts_->catalog().find_kind(word_));
  }

  const Facts* facts_;
  std::string_view word_;
  Value wanted_;
  absl::flat_hash_set<Symbol> met_;
  std::vector<std::string> kinds_;
};

void check_word(const std::string& word, const Sort& expected, const Facts& facts) {
  if (word == "_") {
    throw Error{"'_' matches anything, so it can only be an argument"};
  }
  if (!expected.may_be(Type::text)) {
    throw Error{fmt::format("the word '{}' stands for text, where {} is needed", word, describe(expected)),
                fmt::format("Did you mean ?{}?{}", word,
                            expected.types.has(Type::entity) ? " A name goes in double quotes." : "")};
  }
  WordSearch search{facts, word};
  if (expected.origins.empty() ? search.in_any_text() : std::ranges::any_of(expected.origins, [&](const auto& one) {
        return search.finds(one);
      })) {
    return;
  }
  const Error unknown = unknown_name("value", word, search.others());
  throw Error{unknown.message(), unknown.hint() + " (Text that may never occur goes in double quotes.)"};
}

bool names_event(const Tree& reference, const Catalog& catalog) {
  return reference.text.starts_with("event:") && catalog.find_entity_type("event") == EntityType{};
}

Value event_named(const std::string& text, const History& history) {
  const std::optional<Reference> reference = parse_reference(text);
  if (!reference || reference->number == 0 || reference->number > history.last_event().number) {
    throw Error{fmt::format("there is no {}", text), fmt::format("The last is {}.", history.last_event().number)};
  }
  return EventId{reference->number};
}

}  // namespace

bool is_literal(const Tree& tree) { return tree.form <= Form::name; }

Type natural_type(const Tree& literal, const Catalog& catalog) {
  switch (literal.form) {
    case Form::number:
      return Type::number;
    case Form::truth:
      return Type::truth;
    case Form::date:
      return Type::date;
    case Form::reference:
      return names_event(literal, catalog) ? Type::event : Type::entity;
    default:
      return Type::text;
  }
}

Value literal_value(const Script& script, const Tree& literal, const Sort& expected, const Facts& facts,
                    Symbols& symbols) try {
  switch (natural_type(literal, facts.catalog())) {
    case Type::number:
      return Value::of_number(literal.number);
    case Type::truth:
      return Value::of_truth(literal.number != 0);
    case Type::date:
      return parse_period(literal.text).last;
    case Type::event:
      return event_named(literal.text, facts.history());
    case Type::entity:
      return facts.resolve(literal.text);
    default:
      break;
  }
  if (literal.form == Form::text && expected.types.has(Type::entity) && !expected.types.has(Type::text)) {
    return facts.resolve(literal.text);
  }
  if (literal.form == Form::name && (!script.is_stock || !expected.may_be(Type::text))) {
    check_word(literal.text, expected, facts);
  }
  return symbols.intern(literal.text);
} catch (const Error& error) {
  throw script.source().error(literal.begin, error.message(), error.hint());
}

}  // namespace hearsay::sift
