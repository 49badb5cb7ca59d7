#include "cli/explorer/api.h"

#include "cli/explorer/shapes.h"
#include "cli/reading.h"

namespace hearsay::cli::explorer {

Archive& Call::archive(std::string_view argument) const {
  return archives[arguments.whole(argument, 0, archives.size() - 1).value_or(0)];
}

Moment Call::moment(std::string_view argument) const {
  return moment_by(arguments, "at", archive(argument).facts().history());
}

std::string Call::required(std::string_view argument) const {
  if (!arguments.has(argument)) {
    throw Error{"this address lacks '" + std::string{argument} + "'"};
  }
  return arguments[argument];
}

EventId Call::event() const {
  if (const auto id = event_named(required("id"), archive().facts().history())) {
    return *id;
  }
  throw Error{"an event is named by its number"};
}

std::string error_as_json(const Error& error) {
  return dumped({{"message", error.message()},
                 {"hint", error.hint()},
                 {"line", error.place().line},
                 {"column", error.place().column}});
}

}  // namespace hearsay::cli::explorer
