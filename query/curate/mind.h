#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "query/curate/reader.h"

namespace hearsay::curate {

/// What someone believes at one moment, from the facts that play `beliefs` and `truth`.
struct Outlook {
  struct Belief {
    std::string facet;
    Value value;
    std::string words;
    bool is_false = false;
    std::string truth;  ///< What is so instead. Empty if nothing is, or if the facet holds many values.
    int strength = 0;
    Stamp evidence;
    KindId evidence_kind;
    Named teller;  ///< None unless it was heard.
  };
  struct Model {
    Named subject;
    std::vector<Belief> beliefs;
  };

  Named owner;
  Moment moment;
  std::vector<Model> models;  ///< Their own first, and then the fullest.
  std::size_t belief_count = 0;
  std::size_t false_count = 0;
};

/// With a `subject`, only what is believed of it. Throws for a history in which nobody has a mind.
Outlook outlook_of(const Reader& reader, Entity owner, Moment moment, Entity subject = {});

/// "statement from Mary Hale, 1923-07-04".
std::string origin_in_words(const Outlook::Belief& belief, const Reader& reader);

/// On one line. The keys are a public interface: see docs/minds.md.
std::string to_json(const Outlook& outlook, const Reader& reader);

}  // namespace hearsay::curate
