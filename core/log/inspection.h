#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/log/ids.h"

// How rules account for a choice, in terms that name no setting.
namespace hearsay {

/// One thing that someone might have done, for one reason.
struct Prospect {
  std::string action;
  std::string motive;
  double score = 0;
  double chance = 0;
  bool taken = false;
};

/// A rule that could have decided how an action was taken.
struct RuleTrial {
  std::string rule;
  std::string condition;
  std::string outcome;
  bool holds = false;
  bool fired = false;
};

/// What someone weighed, and what came of it.
struct Deliberation {
  std::vector<std::string> traits;
  int mood = 0;
  double temperature = 0;
  std::string compulsion;           ///< The situation that left them no choice, if any did.
  std::vector<Prospect> prospects;  ///< The likeliest first.
  std::vector<RuleTrial> rules;     ///< In the order that they are tried.
};

struct Inspection {
  EventId event;
  std::optional<std::vector<std::string>> other_traits;

  // The answer. It stays empty if the event was no such choice.
  Entity chooser;
  std::optional<Deliberation> actual;
  std::optional<Deliberation> imagined;  ///< With `other_traits`, and the same dice.
};

/// `Rules` that also derive from this can explain their choices, so the log need hold none of the working.
class Inspectable {
 public:
  virtual ~Inspectable() = default;

  /// Answers the inspection when its event is next to be recorded. Throws for traits that nobody could have.
  virtual void watch(Inspection& inspection) = 0;
};

}  // namespace hearsay
