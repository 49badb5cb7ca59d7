#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "query/curate/reader.h"

namespace hearsay::curate {

/// A member of a family tree, with their parents or their children.
struct Branch {
  Named member;
  std::string years;  ///< "1850–1920", or "born 1850".
  std::vector<Named> spouses;
  std::vector<Branch> branches;
};

enum class Line : std::uint8_t { ancestors, descendants };

/// So many generations of a line, as they stood at a moment. Nobody's branches are given twice.
Branch family_tree(const Reader& reader, const Kinship& kinship, Entity root, Line line, Moment moment,
                   std::size_t generations);
/// The descendants of all who have children and no parents. A couple's are given once.
std::vector<Branch> family_forest(const Reader& reader, const Kinship& kinship, Moment moment, std::size_t generations);
/// The years of a life as far as that moment, or nothing for what has no age.
std::string years_of(const Reader& reader, Entity entity, Moment moment);

/// One entity at one moment.
struct Profile {
  struct Attribute {
    std::string name;
    Value value;
    Phrase words;
  };
  struct Entry {
    std::vector<Value> arguments;
    Phrase others;  ///< The arguments besides the entity.
    Phrase clause;
    Spell spell;
  };
  /// The spells of one fact that have the entity in one place.
  struct Group {
    FactId fact;
    std::size_t place = 0;
    Phrase heading;  ///< "Mary Hale works at …"
    std::vector<Entry> entries;
  };

  Named subject;
  Moment moment;
  std::string years;
  std::vector<Attribute> attributes;
  std::vector<Group> groups;
  Branch ancestors;
  Branch descendants;
};

std::vector<Profile::Attribute> attributes_of(const Reader& reader, Entity entity, Moment moment);

enum class Spells : std::uint8_t { holding, ever };

std::vector<Profile::Group> groups_of(const Reader& reader, Entity entity, Moment moment, Spells spells);
Profile profile_of(const Reader& reader, Entity entity, Moment moment, Spells spells = Spells::holding);

/// "Tom Hale is Mary Hale's cousin. Their nearest common ancestors are …"
std::string relation_in_words(const Reader& reader, Entity person, Entity other, Moment moment);

}  // namespace hearsay::curate
