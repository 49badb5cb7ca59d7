#include <fmt/format.h>

#include <ostream>

#include "cli/commands/all.h"
#include "cli/mind.h"
#include "cli/reading.h"
#include "core/log/notation.h"
#include "query/curate/json.h"
#include "query/curate/map.h"
#include "query/curate/profile.h"
#include "query/curate/summary.h"

namespace hearsay::cli {
namespace {

/// What every view of `show` needs.
struct Showing {
  const curate::Reader& reader;
  Moment moment;
  Format format;
  const Console& console;

  [[nodiscard]] bool is_json() const { return format == Format::json || format == Format::jsonl; }
  [[nodiscard]] std::string date() const { return to_string(moment.time, reader.catalog().clock); }
  [[nodiscard]] std::string reference(Entity entity) const { return to_string(entity, reader.catalog()); }
};

/// A small world, such as an automaton's, is best seen whole.
void print_few_entities(const Showing& showing) {
  constexpr std::size_t few = 40;
  const History& history = showing.reader.history();
  // The first segment is enough to rule out a large world, without reading the rest.
  if (history.segments().empty() || history.entities(history.segments().front()).size() > few ||
      history.entities().size() > few) {
    return;
  }
  for (const Entity entity : history.entities()) {
    std::vector<std::string> attributes;
    for (const curate::Profile::Attribute& attribute : curate::attributes_of(showing.reader, entity, showing.moment)) {
      if (attribute.name != "name") {
        attributes.push_back(printable(fmt::format("{}: {}", spaced(attribute.name), attribute.words.text())));
      }
    }
    if (!attributes.empty()) {
      showing.console.out << '\n';
      print_heading(showing.console, fmt::format("{} ({})", showing.reader.facts().name(entity, showing.moment),
                                                 showing.reference(entity)));
      showing.console.out << wrapped(showing.console, fmt::to_string(fmt::join(attributes, "; ")), 2);
    }
  }
}

void show_world(const Showing& showing) {
  const Console& console = showing.console;
  const curate::World world = curate::world_at(showing.reader.facts(), showing.moment);
  const std::string digest = world.digest ? to_string(*world.digest) : "";
  if (showing.is_json()) {
    console.out << curate::to_json(world) << '\n';
    return;
  }
  if (showing.format == Format::csv) {
    return print_csv(console, {{"date", "population", "digest"},
                               {showing.date(), world.population ? std::to_string(*world.population) : "", digest}});
  }
  Rows rows{{"As of", showing.date()},
            {"Population", world.population ? with_commas(*world.population) : ""},
            {"Events so far", with_commas(world.moment.last.number)},
            {"State digest", digest}};
  std::erase_if(rows, [](const std::vector<std::string>& row) { return row[1].empty(); });
  print_table(console, {}, rows);
  rows.clear();
  for (const curate::Tally& fact : world.facts) {
    rows.push_back({fact.name, with_commas(fact.count), fact.description});
  }
  if (!rows.empty()) {
    console.out << '\n';
    print_table(console, std::vector<std::string>{"Fact", "Holding", ""}, rows);
  }
  print_few_entities(showing);
}

void show_map(const Showing& showing) {
  constexpr std::size_t columns = 78;
  const Console& console = showing.console;
  const curate::Map map = curate::map_at(showing.reader, showing.moment);
  if (showing.is_json()) {
    console.out << curate::to_json(map, showing.reader) << '\n';
  } else if (showing.format == Format::csv) {
    Rows rows{{"entity", "name", "type", "x", "y", "width", "height"}};
    for (const auto& [thing, type, area] : map.features) {
      rows.push_back({showing.reference(thing.entity), thing.name, type, fmt::to_string(area.x), fmt::to_string(area.y),
                      fmt::to_string(area.width), fmt::to_string(area.height)});
    }
    print_csv(console, rows);
  } else if (map.features.empty()) {
    console.out << fmt::format("Nothing has a place on a map as of {}.\n", showing.date());
  } else {
    const curate::TextMap drawn = curate::draw_in_text(map, columns);
    std::vector<std::string> legend;
    for (const auto& [mark, type] : drawn.legend) {
      legend.push_back(fmt::format("{}={}", mark, printable(type)));
    }
    console.out << fmt::format("{}\n\n{}", fmt::join(drawn.rows, "\n"),
                               wrapped(console, fmt::to_string(fmt::join(legend, ", "))));
  }
}

void print_branches(const Showing& showing, std::span<const curate::Branch> branches, const std::string& above) {
  for (const curate::Branch& branch : branches) {
    const auto [rule, beneath] = tree_rules(above, &branch == &branches.back());
    std::string line = printable(branch.member.name) + ' ' +
                       styled(showing.console, Style::faint,
                              fmt::format("({}{}{})", showing.reference(branch.member.entity),
                                          branch.years.empty() ? "" : ", ", branch.years));
    for (const curate::Named& spouse : branch.spouses) {
      line += ", m. " + printable(spouse.name);
    }
    showing.console.out << rule << line << '\n';
    print_branches(showing, branch.branches, beneath);
  }
}

void print_group(const Showing& showing, const curate::Profile::Group& group) {
  const auto since = [&](const curate::Profile::Entry& entry) {
    return to_string(showing.reader.time_of(entry.spell.start), showing.reader.catalog().clock);
  };
  const Console& console = showing.console;
  if (group.entries.size() == 1) {
    console.out << printable(group.entries[0].clause.as_sentence().text()) << ' '
                << styled(console, Style::faint, fmt::format("(since {})", since(group.entries[0]))) << '\n';
    return;
  }
  std::vector<std::string> others;
  for (const curate::Profile::Entry& entry : group.entries) {
    others.push_back(printable(entry.others.text()));
  }
  console.out << printable(capitalised(group.heading.text())) << '\n'
              << wrapped(console, fmt::to_string(fmt::join(others, "; ")), 2);
}

void print_profile(const Showing& showing, const curate::Profile& profile) {
  const Console& console = showing.console;
  print_heading(console,
                fmt::format("{} ({}{}{}), as of {}", profile.subject.name, showing.reference(profile.subject.entity),
                            profile.years.empty() ? "" : ", ", profile.years, showing.date()));
  const std::size_t columns = profile.attributes.size() > 12 ? 2 : 1;
  Rows rows((profile.attributes.size() + columns - 1) / columns);
  for (std::size_t position = 0; position < profile.attributes.size(); ++position) {
    const curate::Profile::Attribute& attribute = profile.attributes[position];
    std::vector<std::string>& row = rows[position % rows.size()];
    row.insert(row.end(), {"  " + spaced(attribute.name), attribute.words.text()});
  }
  print_table(console, {}, rows);
  if (rows.empty() && profile.groups.empty()) {
    console.out << "The history shows nothing of it then. `log --about` lists its events.\n";
  }
  console.out << (profile.groups.empty() ? "" : "\n");
  for (const curate::Profile::Group& group : profile.groups) {
    print_group(showing, group);
  }
  for (const curate::Branch* tree : {&profile.ancestors, &profile.descendants}) {
    if (!tree->branches.empty()) {
      console.out << '\n';
      print_heading(console, tree == &profile.ancestors ? "Ancestors" : "Descendants");
      print_branches(showing, tree->branches, "");
    }
  }
}

void show_entity(const Showing& showing, Entity entity) {
  const curate::Profile profile = curate::profile_of(showing.reader, entity, showing.moment);
  if (showing.is_json()) {
    showing.console.out << curate::to_json(profile, showing.reader) << '\n';
  } else if (showing.format == Format::csv) {
    Rows rows{{"name", "value", "text"}};
    for (const curate::Profile::Attribute& attribute : profile.attributes) {
      rows.push_back({attribute.name, attribute.words.text(), ""});
    }
    for (const curate::Profile::Group& group : profile.groups) {
      for (const curate::Profile::Entry& entry : group.entries) {
        rows.push_back(
            {showing.reader.catalog()[group.fact].name, entry.others.text(), entry.clause.as_sentence().text()});
      }
    }
    print_csv(showing.console, rows);
  } else {
    print_profile(showing, profile);
  }
}

void show_relation(const Showing& showing, Entity person, Entity other) {
  const curate::Reader& reader = showing.reader;
  const curate::Relation relation =
      reader.kinship().relation(person, other, showing.moment, reader.narrator()).value_or(curate::Relation{});
  if (showing.is_json()) {
    showing.console.out << curate::to_json(relation, reader) << '\n';
  } else if (showing.format == Format::csv) {
    print_csv(showing.console,
              {{"person", "other", "relation"}, {showing.reference(person), showing.reference(other), relation.term}});
  } else {
    showing.console.out << wrapped(showing.console,
                                   printable(curate::relation_in_words(reader, person, other, showing.moment)));
  }
}

Exit run_show(const Arguments& arguments, Session& session) {
  const Facts& facts = session.open(arguments["HISTORY"]);
  const curate::Reader reader{facts};
  const Showing showing{reader, moment_by(arguments, "--at", facts.history()), format_of(arguments), session.console};
  if (arguments.has("--mind") || arguments.has("--about")) {
    show_mind(arguments, reader, showing.moment, session.console);
  } else if (!arguments.has("ENTITY")) {
    if (arguments.has("--relation")) {
      throw Error{"--relation needs two people", "as in: show HISTORY person:12 --relation person:40"};
    }
    arguments.has("--map") ? show_map(showing) : show_world(showing);
  } else if (arguments.has("--map")) {
    throw Error{"--map shows the whole world", "leave out the entity"};
  } else if (arguments.has("--relation")) {
    show_relation(showing, facts.resolve(arguments["ENTITY"]), facts.resolve(arguments["--relation"]));
  } else {
    show_entity(showing, facts.resolve(arguments["ENTITY"]));
  }
  return Exit::done;
}

}  // namespace

Command show_command() {
  return {.name = "show",
          .summary = "Show the world, or one entity, at a date",
          .parameters = {history_parameter,
                         {"ENTITY", "", "A name, or a reference such as person:12"},
                         {"--at", "DATE", "At the end of this date, instead of the end of the history"},
                         {"--relation", "ENTITY", "Say how this other person is related"},
                         {"--mind", "", "List what they believe, what is false, and where each belief came from"},
                         {"--about", "ENTITY", "With --mind: only what they believe of this"},
                         {"--map", "", "Draw the map"},
                         format_option},
          .only_reads = true,
          .run = run_show};
}

}  // namespace hearsay::cli
