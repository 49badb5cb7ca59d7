#pragma once

#include <span>
#include <string>
#include <vector>

#include "query/curate/reader.h"

namespace hearsay::curate {

struct Sentence {
  Phrase words;
  std::vector<EventId> events;  ///< Those that bear it out.
};

struct Tale {
  std::string title;
  std::vector<std::vector<Sentence>> paragraphs;

  /// The events of all its sentences, in log order.
  [[nodiscard]] std::vector<EventId> events() const;
};

/// Tells events, which are in log order, as dated prose. With a `focus`, ages and relations are that person's.
Tale narrate(const Reader& reader, std::span<const Event> events, Entity focus = {});

}  // namespace hearsay::curate
