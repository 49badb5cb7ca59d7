#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "cli/command.h"
#include "cli/explorer/archive.h"

// What the pages ask of the server. Each answer is JSON, in a shape that web/src/api.ts declares.
namespace hearsay::cli::explorer {

/// What one question has to go on.
struct Call {
  std::deque<Archive>& archives;
  Tickets& tickets;
  const Arguments& arguments;  ///< Those of the URL. `h` picks a history, and `at` a date.
  std::string_view body;

  [[nodiscard]] Archive& archive(std::string_view argument = "h") const;
  [[nodiscard]] Moment moment(std::string_view argument = "h") const;
  [[nodiscard]] std::string required(std::string_view argument) const;
  [[nodiscard]] EventId event() const;
};

std::string answer_histories(const Call& call);
std::string answer_world(const Call& call);
std::string answer_search(const Call& call);
std::string answer_diff(const Call& call);
std::string answer_entity(const Call& call);
std::string answer_life(const Call& call);
std::string answer_mind(const Call& call);
std::string answer_events(const Call& call);
std::string answer_event(const Call& call);
std::string answer_links(const Call& call);
std::string answer_spread(const Call& call);
std::string answer_best_story(const Call& call);
std::string answer_check(const Call& call);
std::string answer_sift(const Call& call);
std::string answer_tale(const Call& call);
std::string answer_cancel(const Call& call);
/// Not JSON, but the file itself.
std::string answer_export(const Call& call);

std::string error_as_json(const Error& error);

}  // namespace hearsay::cli::explorer
