#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/log/ids.h"

namespace hearsay::curate {

/// Words that remember whom they name, so that prose can put a pronoun there, and a page a link.
struct Phrase {
  enum class Use : std::uint8_t {
    words,
    name,
    listed_name,  ///< One of several, which no pronoun may replace.
    pronoun,
  };
  struct Part {
    std::string text;
    Use use = Use::words;
    Entity entity;
  };

  std::vector<Part> parts;

  /// Words that follow words join their part.
  void add(std::string_view words);
  void add(std::string text, Use use, Entity entity) { parts.push_back({std::move(text), use, entity}); }
  void add(const Phrase& more);

  [[nodiscard]] std::string text() const;
  /// A clause with its capital letter and its full stop.
  [[nodiscard]] Phrase as_sentence() const;
};

/// Predicates of one subject, in which "was", "had" and "wore" are each said once: "was single and a baker, and had red
/// hair".
Phrase said_together(std::vector<Phrase> predicates);

/// An entity, and what it was called at the time.
struct Named {
  Entity entity;
  std::string name;
};

}  // namespace hearsay::curate
