#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "query/sift.h"
#include "store/facts.h"

namespace hearsay::curate {

enum class Category : std::uint8_t { kind, fact, attribute, pattern };
std::string_view name_of(Category category);

/// Something that a query can name.
struct Term {
  struct Slot {
    std::string name;
    std::string holds;  ///< "person", "text or number", "list of person". Empty if Sift infers it.
  };

  Category category = Category::kind;
  std::string name;
  std::string description;
  std::vector<Slot> slots;             ///< Its fields or parameters.
  std::optional<std::uint64_t> count;  ///< A kind's events, with those of the kinds that extend it.
  std::vector<std::string> tags;
  std::string extends;
  std::string source;  ///< Its definition in Sift, or the template of its sentence.
  std::string query;   ///< One that uses it, to start from.

  /// As Sift spells it: `hire(person, business)`, `married(?a, ?b)`, `?person.age`.
  [[nodiscard]] std::string signature() const;
};

/// A history's kinds, facts, attributes and patterns, in that order and then by name.
std::vector<Term> glossary(const Facts& facts, const sift::Library& library);

/// One instance from the history, in words. Empty if there is none.
std::string example_of(const Term& term, const Facts& facts, const sift::Library& library,
                       const sift::Options& options);

/// On one line. An empty example is left out.
std::string to_json(const Term& term, std::string_view example);

}  // namespace hearsay::curate
