#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <ostream>

#include "cli/commands/all.h"
#include "cli/output.h"
#include "cli/reading.h"
#include "cli/simulation_options.h"
#include "core/log/game.h"
#include "core/log/notation.h"
#include "query/curate/narrator.h"

namespace hearsay::cli {
namespace {

/// Asked of the parent, so that a slip leaves no fork behind.
void require_living(const Facts& facts, Entity character, Moment moment) {
  const auto living = facts.spells({.fact = facts.catalog().find_view("population")});
  for (std::size_t row = 0; row < living->spells.size(); ++row) {
    if (living->arguments(row)[0] == Value{character} && living->spells[row].holds_after(moment.last)) {
      return;
    }
  }
  throw Error{fmt::format("{} is not someone who is alive on {}", facts.name(character, moment),
                          to_string(moment.time, facts.catalog().clock)),
              "`hearsay show` gives the dates of a life"};
}

/// The options that a line stands for: by number, by their words, or by how they begin.
std::vector<std::size_t> options_meant(std::string_view line, const std::vector<std::string>& options) {
  const std::string typed = fold_case(line);
  std::vector<std::size_t> begun;
  std::vector<std::size_t> whole;
  for (std::size_t n = 0; n < options.size(); ++n) {
    const std::string words = fold_case(options[n]);
    if (typed == words || typed == std::to_string(n + 1)) {
      whole.push_back(n);
    } else if (words.starts_with(typed)) {
      begun.push_back(n);
    }
  }
  return whole.empty() ? begun : whole;
}

/// Nothing once the player quits, or the input ends.
std::optional<std::size_t> ask(const Console& console, const std::vector<std::string>& options) {
  for (std::size_t n = 0; n < options.size(); ++n) {
    console.out << fmt::format("{:>4}  {}\n", n + 1, printable(options[n]));
  }
  while (console.out << "> " << std::flush) {
    const std::string typed{absl::StripAsciiWhitespace(read_line(console.in).value_or("quit"))};
    if (fold_case(typed) == "quit") {
      break;
    }
    const std::vector<std::size_t> meant = options_meant(typed, options);
    if (meant.size() == 1) {
      console.out << styled(console, Style::accent, printable(options[meant[0]])) << '\n';
      return meant[0];
    }
    if (!typed.empty()) {
      console.err << fmt::format("'{}' fits {} of the choices; type a number, the start of one, or quit\n",
                                 printable(typed), meant.empty() ? "none" : "several");
    }
  }
  console.out << '\n';
  return std::nullopt;
}

void tell_timestep(Simulation& simulation, const Game& game, Entity character, EventId first, const Console& console) {
  const History history = simulation.history();
  const Facts facts{history, &setting_of(history)};
  const curate::Narrator narrator{facts};
  print_heading(console, narrator.when(simulation.recorder().now()));
  history.scan({.first = first, .about = character}, [&](const Event& event) {
    if (game.perceives(event)) {
      console.out << wrapped(console, printable(narrator.sentence(event)));
    }
    return true;
  });
}

void play(Simulation& simulation, Game& game, Entity character, const Console& console) {
  while (!game.is_over()) {
    for (const std::string& line : game.situation()) {
      console.out << styled(console, Style::strong, wrapped(console, printable(line)));
    }
    const std::optional<std::size_t> option = ask(console, game.options());
    if (!option) {
      return;
    }
    game.choose(*option);
    const EventId first = simulation.recorder().last().next();
    if (!simulation.step()) {
      console.out << "The history ends here. A later --until would let it go on.\n";
      return;
    }
    tell_timestep(simulation, game, character, first, console);
  }
  console.out << "Your life is over. The world goes on.\n";
}

Exit run_play(const Arguments& arguments, Session& session) {
  const Facts& parent = session.open(arguments["HISTORY"]);
  const Setting& setting = setting_of(parent.history());
  const auto* const playable = dynamic_cast<const Playable*>(&setting);
  if (playable == nullptr) {
    throw Error{fmt::format("the setting '{}' has no characters to play", setting.name()),
                "`hearsay fork` changes any history"};
  }
  const Time at = parse_time(arguments["--at"], parent.catalog().clock, Bound::upper);
  const Entity character = parent.resolve(arguments["ENTITY"]);
  require_living(parent, character, parent.history().moment_at(at));

  Simulation simulation = Simulation::fork(parent.history(), arguments["NEW"], setting, {at, overlays_of(arguments)},
                                           run_options_of(arguments));
  play(simulation, *playable->new_game(simulation.state(), simulation.recorder(), character), character,
       session.console);
  run_to_end(simulation, arguments["NEW"], arguments, session.console);
  session.console.out << styled(session.console, Style::faint,
                                fmt::format("Next: `hearsay diff {} {}` says what your choices changed.\n",
                                            printable(arguments["HISTORY"]), printable(arguments["NEW"])));
  return Exit::done;
}

}  // namespace

Command play_command() {
  return {.name = "play",
          .summary = "Live one character's life by typed choices, as a fork",
          .parameters = with_run_parameters({history_parameter,
                                             {"NEW", "", "The directory for the fork", Occurs::required},
                                             {"ENTITY", "", "Whose life: a reference or a name", Occurs::required},
                                             {"--at", "DATE", "Take it over after this date", Occurs::required}}),
          .run = run_play};
}

}  // namespace hearsay::cli
