#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/log/catalog.h"
#include "core/log/error.h"

namespace hearsay {

/// A sentence from content, as a clause: it has lost its capital letter and its full stop.
struct SentenceTemplate {
  enum class Form : std::uint8_t { words, value, with_article, they, them, their, claims, claims_as_verbs };

  struct Piece {
    Form form = Form::words;
    std::string text;  ///< The words, or else the attribute to read from the field.
    std::size_t field = 0;
  };
  struct Stretch {
    std::vector<Piece> pieces;
    bool is_optional = false;  ///< Left out when one of its fields is absent.
  };

  std::vector<Stretch> stretches;
};

/// Throws an `Error` at `place` for an unknown field, attribute or form, or an unclosed bracket.
SentenceTemplate parse_sentence(std::string_view sentence, std::span<const Field> fields, const Catalog& catalog,
                                Place place);

}  // namespace hearsay
