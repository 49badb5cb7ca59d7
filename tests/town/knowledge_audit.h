#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "store/facts.h"

namespace hearsay::test {

/// What a reading of the log finds of knowledge. It follows claims and tales by their fields, without the minds' fold.
struct KnowledgeAudit {
  std::vector<std::string> faults;
  std::map<std::string, std::uint64_t> kinds;
  double evidence_per_resident = 0;  ///< Observations and statements, in a detailed timestep.
  double claims_per_event = 0;       ///< Of those.
  double about_others = 0;           ///< The share of statements that are about neither speaker.
};

KnowledgeAudit audit_knowledge(const History& history);

/// The statements that their speakers did not believe, and the lies that they did.
std::uint64_t count_insincerities(const Facts& facts);

struct Errors {
  std::uint64_t beliefs = 0;
  double false_share = 0;
  double hearsay_share = 0;  ///< Of the false.
};

/// At the end of the history.
Errors errors_of(const Facts& facts);

}  // namespace hearsay::test
