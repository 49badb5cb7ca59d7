#pragma once

#include <string>
#include <vector>

#include "core/social/customs.h"

// What the readers of social content share.
namespace hearsay::social {

/// The keys of a table that may be left out.
std::vector<std::string> keys_of(const Node& root, std::string_view table);

/// Names the actions that content lists: each by its name, or all that have a tag as `@tag`.
class ActionNames {
 public:
  ActionNames(const Node& root, const Catalog& catalog);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// Gives 2 for an action that the array names, 1 for one that it has by a tag, and otherwise 0.
  [[nodiscard]] ActionSet listed(const std::vector<Node>& items) const;

 private:
  const Catalog* catalog_;
  std::vector<std::string> names_;
  std::vector<std::string> choices_;  // The names, and then the tags.
};

/// The id of the row that the text names.
template <class IdType, class Row>
IdType id_named(const Node& node, std::string_view what, const Table<IdType, Row>& table) {
  return IdType::from_index(node.one_of(what, names_in(table)));
}

/// What the parts of `read_customs` work with.
struct Reading {
  Node root;
  const Catalog& catalog;
  Symbols& symbols;
  Vocabulary vocabulary;
  ActionNames action_names;
  Customs customs;

  /// Lets conditions ask it of `actor` and `target`.
  void add_word(const Node& where, const std::string& name, Term::Sort sort);
};

void read_outcomes(Reading& reading);
void read_responses(Reading& reading);
void read_situations(Reading& reading);

}  // namespace hearsay::social
