#include "cli/repl/shell.h"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/output.h"
#include "cli/query_options.h"
#include "cli/query_output.h"
#include "cli/repl/completion.h"
#include "cli/repl/statements.h"
#include "core/log/notation.h"
#include "store/simulation.h"

namespace hearsay::cli {
namespace {

bool takes_parameter(const Command& command, std::string_view name) {
  return std::ranges::find(command.parameters, name, &Parameter::name) != command.parameters.end();
}

// The shell's own commands take none.
bool takes_history(const Command& command) { return command.only_reads; }

/// A command's words, parted into options, each followed by any value, and the rest.
struct PartedWords {
  std::vector<std::string> options;
  std::vector<std::string> operands;

  PartedWords(const Command& command, std::span<const std::string> words) {
    bool awaits_value = false;
    for (const std::string& word : words) {
      const auto parameter = std::ranges::find(command.parameters, word, &Parameter::name);
      (awaits_value || word.starts_with('-') ? options : operands).push_back(word);
      awaits_value = !awaits_value && parameter != command.parameters.end() && !parameter->value.empty();
    }
  }

  /// The option and its value, as they were typed. Empty if it was not.
  [[nodiscard]] std::span<const std::string> find(std::string_view option) const {
    const auto found =
        std::ranges::find(options, option, [](std::string_view word) { return word.substr(0, word.find('=')); });
    return {found, std::ranges::next(found, found != options.end() && *found == option ? 2 : 1, options.end())};
  }
  [[nodiscard]] bool has(std::string_view option) const { return !find(option).empty(); }
  [[nodiscard]] bool has_program() const { return has(program_text_option.name) || has(program_file_option.name); }

  /// Those that name a query, and decide how its rows are numbered. Empty if they name none.
  [[nodiscard]] std::vector<std::string> query() const {
    if (operands.empty() && !has_program()) {
      return {};
    }
    std::vector<std::string> words = operands;
    for (const Parameter& option : {program_text_option, program_file_option, query_about_option, query_at_option}) {
      std::ranges::copy(find(option.name), std::back_inserter(words));
    }
    return words;
  }
};

}  // namespace

Shell::Shell(std::string history, const Console& console)
    : history_(std::move(history)),
      out_(console.out),
      console_{console.in, out_, console.err, console.out_is_terminal, console.err_is_terminal, console.colour} {
  open();
  commands_ = all_commands();
  std::erase_if(commands_, std::not_fn(takes_history));
  std::ranges::move(own_commands(), std::back_inserter(commands_));
}

void Shell::open() {
  auto session = std::make_shared<Session>(console_);
  sift::Library& library = session->library(session->open(history_));
  for (const SourceFile& program : definitions_) {
    library.define(program);
  }
  session_ = std::move(session);
}

std::string Shell::prompt() const { return date_ ? fmt::format("hearsay {}> ", *date_) : "hearsay> "; }

bool Shell::run(LineSource& lines) {
  StatementReader reader{lines};
  unfinished_ = &reader.so_far();
  bool all_succeeded = true;
  while (!has_quit_ && console_.out) {
    const std::optional<std::string> statement = reader.next(prompt());
    if (!statement) {
      break;
    }
    all_succeeded = execute(*statement) && all_succeeded;
    if (Interruption::flag()) {
      out_.clear();
    }
    out_.flush();
  }
  unfinished_ = nullptr;
  return all_succeeded;
}

Completions Shell::complete(std::string_view before_cursor) {
  const std::string statement =
      starts_sift(*unfinished_) ? fmt::format("{}\n{}", *unfinished_, before_cursor) : std::string{before_cursor};
  Completions found = complete_statement(statement, {facts(), library(), commands_});
  return found.replaced <= before_cursor.size() ? found : Completions{};
}

bool Shell::execute(const std::string& statement) {
  try {
    const Interruption interruption;
    if (!starts_sift(statement)) {
      return run_words(split_command(statement));
    }
    run_program(statement);
    return true;
  } catch (const std::exception& error) {
    report(console_, error.what());
    return false;
  }
}

void Shell::run_program(const std::string& text) {
  const SourceFile program{.text = text};
  const std::vector<std::string> defined = library().define(program);
  if (!defined.empty()) {
    definitions_.push_back(program);
  }
  if (sift::completeness(text) == sift::Completeness::definitions) {
    console_.out << fmt::format("Defined {}.\n", printable(fmt::format("{}", fmt::join(defined, ", "))));
  } else {
    run_query({std::string{program_text_option.name}, text});
  }
}

void Shell::run_query(const Words& naming) {
  Arguments arguments;
  arguments.add(naming.size() == 1 ? pattern_parameter.name : naming.front(), naming.back());
  arguments.add(format_option.name, format_);
  if (date_) {
    arguments.add(query_at_option.name, *date_);
  }
  sift::Query query = prepare_query(arguments, library(), query_options(arguments, facts()));
  last_query_ = naming;
  if (date_) {
    last_query_.insert(last_query_.end(), {std::string{query_at_option.name}, *date_});
  }
  print_rows(query, arguments, console_, most_rows_);
}

bool Shell::run_words(Words words) {
  if (words.empty()) {
    return true;
  }
  if (words[0] == "help" && (words.size() == 1 || starts_sift(words[1]))) {
    help();
    return true;
  }
  if (words[0] == "help") {
    words = {words[1], "--help"};
  } else if (words[0] == "exit") {
    words[0] = "quit";
  } else if (is_pattern(words[0]) && std::ranges::find(commands_, words[0], &Command::name) == commands_.end()) {
    words.insert(words.begin(), "sift");
  }
  if (words[0] == "sift" && words.size() == 2 && is_pattern(words[1])) {
    run_query({words[1]});
    return true;
  }

  const auto command = std::ranges::find(commands_, words[0], &Command::name);
  if (command == commands_.end()) {
    std::vector<std::string> names = names_in(commands_);
    names.insert(names.end(), {"find", "pattern", "fact", "explain"});
    std::ranges::copy(names_in(library().patterns()), std::back_inserter(names));
    throw unknown_name("command", words[0], names);
  }
  const std::shared_ptr<Session> session = session_;  // `step` opens the history again, in another.
  const Words line = takes_history(*command) ? command_line_for(*command, words) : words;
  const bool succeeded = run_command_line(line, *session, commands_) != Exit::error;
  if (succeeded && command->name == "sift") {
    if (Words query = PartedWords{*command, std::span{line}.subspan(2)}.query(); !query.empty()) {
      last_query_ = std::move(query);
    }
  }
  return succeeded;
}

bool Shell::is_pattern(std::string_view name) const {
  return std::ranges::count(library().patterns(), name, &sift::Definition::name) > 0;
}

Shell::Words Shell::command_line_for(const Command& command, const Words& words) const {
  const PartedWords typed{command, std::span{words}.subspan(1)};
  // No command has a second operand, so a name needs no quotes.
  const std::string operand = fmt::to_string(fmt::join(typed.operands, " "));
  const bool names_query = is_pattern(operand) || typed.has_program();
  Words line{words[0], history_};
  if (!operand.empty()) {
    line.push_back(operand);
  } else if (typed.has(match_option.name) && !names_query) {
    line.insert(line.end(), last_query_.begin(), last_query_.end());
  }
  line.insert(line.end(), typed.options.begin(), typed.options.end());

  // A command that can take a match has a date only for its query, and the last query brings its own.
  const bool takes_date = names_query || !takes_parameter(command, match_option.name);
  if (date_ && takes_date && !typed.has("--at") && !typed.has("--to")) {
    const char* bound = takes_parameter(command, "--at") && !typed.has("--from") ? "--at" : "--to";
    if (takes_parameter(command, bound)) {
      line.push_back(fmt::format("{}={}", bound, *date_));
    }
  }
  if (takes_parameter(command, format_option.name) && !typed.has(format_option.name)) {
    line.insert(line.end(), {std::string{format_option.name}, format_});
  }
  return line;
}

std::vector<Command> Shell::own_commands() {
  const auto own = [](std::string_view name, std::vector<Parameter> parameters, std::string_view summary,
                      const std::function<void(const Arguments&)>& act) {
    return Command{name, summary, std::move(parameters), false, [act](const Arguments& arguments, Session&) {
                     act(arguments);
                     return Exit::done;
                   }};
  };
  return {
      own("at", {{"DATE", "", "A date, a step, or 'end'"}}, "Show or move the date that questions are asked at",
          [this](const Arguments& arguments) { move_date(arguments); }),
      own("step", {{"N", "", "How many steps (1)"}}, "Run a world that counts steps further, and print what happens",
          [this](const Arguments& arguments) { step(arguments); }),
      own("format", {{"FORMAT", "", format_option.help, Occurs::required}}, "Choose how results are printed",
          [this](const Arguments& arguments) {
            Arguments wanted;
            wanted.add(format_option.name, arguments["FORMAT"]);
            format_of(wanted);
            format_ = arguments["FORMAT"];
          }),
      own("rows", {{"N", "", "How many rows (40)", Occurs::required}},
          "Choose how many rows of a large result are shown",
          [this](const Arguments& arguments) { most_rows_ = *arguments.whole("N", 1); }),
      own("help", {}, "List what can be typed; 'help log' explains one command", [this](const Arguments&) { help(); }),
      own("quit", {}, "Leave, as Ctrl-D does", [this](const Arguments&) { has_quit_ = true; }),
  };
}

void Shell::help() const {
  std::vector<Words> rows{
      {"find ?p where ...", "Ask in Sift; a line that is not yet whole runs on to the next"},
      {"pattern name(?p) { ... }", "Define a pattern, or with 'fact' a fact, for the rest of the session"},
      {"PATTERN", "Run a pattern by name"},
      {"why --match N", "Follow up a row of the last query; also tell and export"}};
  for (const Command& command : commands_) {
    std::string usage{command.name};
    for (const Parameter& parameter : std::span{command.parameters}.subspan(takes_history(command) ? 1 : 0)) {
      if (!parameter.name.starts_with('-')) {
        usage += parameter.occurs == Occurs::required ? fmt::format(" {}", parameter.name)
                                                      : fmt::format(" [{}]", parameter.name);
      }
    }
    rows.push_back({usage, std::string{command.summary}});
  }
  print_table(console_, {}, rows);
  console_.out << "\nTab completes, Ctrl-R searches earlier lines, and Ctrl-C stops a query.\n";
}

void Shell::move_date(const Arguments& arguments) {
  const Clock clock = facts().catalog().clock;
  if (const auto text = arguments.text("DATE")) {
    if (text != "end") {
      parse_time(*text, clock, Bound::upper);
    }
    date_ = text == "end" ? std::nullopt : text;
  }
  const Time time = date_ ? parse_time(*date_, clock, Bound::upper) : facts().history().end().time;
  console_.out << fmt::format("At {}{}.\n", to_string(time, clock), date_ ? "" : ", the end of the history");
}

void Shell::step(const Arguments& arguments) {
  const Setting* setting = facts().setting();
  if (setting == nullptr || facts().catalog().clock != Clock::steps) {
    throw Error{"only a simulated world that counts steps can be stepped",
                setting == nullptr ? "" : "run this one further with: hearsay simulate HISTORY --resume --until DATE"};
  }
  const std::int64_t last = facts().history().head().last_timestep.value_or(Time::at_step(0)).step;
  const auto count = static_cast<std::int64_t>(arguments.whole("N", 1).value_or(1));
  Simulation::resume(history_, *setting, {.last_step = last + count}).run([] { return !Interruption::flag(); });

  open();
  date_.reset();
  run_words({"log", "--all", "--from", std::to_string(last + 1)});
  if (format_ == "text") {
    move_date({});
  }
}

}  // namespace hearsay::cli
