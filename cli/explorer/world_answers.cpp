// A history as a whole.
#include <fmt/format.h>

#include <set>

#include "cli/explorer/api.h"
#include "cli/explorer/shapes.h"
#include "core/log/notation.h"
#include "query/curate/diff.h"
#include "query/curate/export/html.h"
#include "query/curate/glossary.h"
#include "query/curate/profile.h"
#include "query/curate/summary.h"
#include "query/english.h"
#include "query/showcase.h"

namespace hearsay::cli::explorer {
namespace {

constexpr std::size_t longest_roster = 600;

// The population at even intervals, or for a history without one, the events so far.
Json curve_of(const Facts& facts, std::int64_t first, std::int64_t last) {
  constexpr int intervals = 140;
  const FactId population = facts.catalog().find_view("population");
  Json points = Json::array();
  for (int interval = 0; interval <= intervals; ++interval) {
    const std::int64_t tick =
        first + static_cast<std::int64_t>(static_cast<double>(last - first) * interval / intervals);
    const Time time = facts.catalog().clock == Clock::steps ? Time::at_step(tick)
                                                            : Time::end_of(Date{static_cast<std::int32_t>(tick)});
    const EventId so_far = facts.history().moment_at(time).last;
    points.push_back({tick, population ? curate::count_holding(facts, population, so_far) : so_far.number});
  }
  return {{"label", population ? "Population" : "Events so far"}, {"points", points}};
}

Json vocabulary_of(const Archive& archive) {
  Json words = Json::array();
  const auto add = [&](std::string_view sort, const std::string& name, const std::vector<std::string>& fields,
                       const std::string& meaning) {
    words.push_back(
        {{"sort", sort}, {"name", name}, {"spelled", sift::spelled(name)}, {"fields", fields}, {"meaning", meaning}});
  };
  for (const curate::Term& term : curate::glossary(archive.facts(), archive.library())) {
    add(curate::name_of(term.category), term.name, names_in(term.slots), term.description);
  }
  for (const std::string& keyword : sift::keywords()) {
    add("keyword", keyword, {}, {});
  }
  return words;
}

Json history_json(const Archive& archive) {
  const History& history = archive.facts().history();
  const Catalog& catalog = history.catalog();
  const std::int64_t last = history.last_event() ? tick_of(history.end().time, catalog) : 0;
  const std::int64_t first = history.last_event() ? tick_of(history.time_of(EventId{1}), catalog) : 0;
  Json stories = Json::array();
  const std::vector<std::string> story_names = sift::story_patterns(archive.library());
  for (const sift::Definition& pattern : archive.library().patterns()) {
    if (std::ranges::find(story_names, pattern.name) != story_names.end()) {
      stories.push_back({{"name", pattern.name}, {"comment", pattern.comment}, {"source", pattern.source}});
    }
  }
  return {{"name", archive.name()},
          {"provenance", curate::provenance_of(history)},
          {"digest", to_string(history.head().digest)},
          {"countsSteps", catalog.clock == Clock::steps},
          {"events", history.last_event().number},
          {"first", first},
          {"last", last},
          {"hasMinds", static_cast<bool>(catalog.find_view("beliefs"))},
          {"curve", curve_of(archive.facts(), first, last)},
          {"patterns", stories},
          {"vocabulary", vocabulary_of(archive)}};
}

Json roster_json(const std::string& name, const std::vector<Entity>& members, const curate::Reader& reader,
                 Moment moment) {
  std::vector<curate::Named> named;
  for (const Entity member : members | std::views::take(longest_roster)) {
    named.push_back(reader.narrator().named(member, moment));
  }
  std::ranges::sort(named, {}, &curate::Named::name);
  return {{"name", name},
          {"count", members.size()},
          {"size", members.empty() ? "none"
                                   : counted(members.size(), reader.catalog().entity_types().at(members.front().type))},
          {"members", array_of(named, [&](const curate::Named& one) { return named_json(one, reader.catalog()); })}};
}

// Who and what there is: those of whom each fact of one entity holds, or without any, all of each type.
Json rosters_of(const curate::Reader& reader, Moment moment) {
  const Catalog& catalog = reader.catalog();
  Json rosters = Json::array();
  for (const FactId fact : curate::stored_facts(catalog)) {
    if (catalog[fact].parameters.size() != 1 || catalog[fact].parameters.front().types != Types::only(Type::entity)) {
      continue;
    }
    const auto table = reader.facts().spells({.fact = fact});
    std::vector<Entity> members;
    for (std::size_t row = 0; row < table->spells.size(); ++row) {
      if (table->spells[row].holds_after(moment.last)) {
        members.push_back(table->cells[row].entity());
      }
    }
    rosters.push_back(roster_json(catalog[fact].name, members, reader, moment));
  }
  if (rosters.empty()) {
    for (const auto& [type, name] : catalog.entity_types()) {
      const auto members = std::ranges::equal_range(reader.history().entities(), type, {}, &Entity::type);
      rosters.push_back(roster_json(name, {members.begin(), members.end()}, reader, moment));
    }
  }
  return rosters;
}

std::string map_html(const Call& call, const curate::Reader& reader, Moment moment) {
  const curate::Map map = curate::map_at(reader, moment);
  const std::string place =
      fmt::format("h={}&at={}", call.arguments.whole("h").value_or(0), call.arguments.text("at").value_or(""));
  const auto address = [&](Entity entity) {
    return fmt::format("#/entity/{}?{}", to_string(entity, reader.catalog()), place);
  };
  return map.features.empty() ? "" : curate::HtmlMarkup{{.entity = address}}.map(map);
}

}  // namespace

std::string answer_histories(const Call& call) {
  std::vector<std::string> histories;
  for (Archive& archive : call.archives) {
    histories.push_back(archive.remembered("history", [&] { return dumped(history_json(archive)); }));
  }
  return fmt::format("[{}]", fmt::join(histories, ","));
}

std::string answer_world(const Call& call) {
  const auto reader = call.archive().borrow_reader();
  const Moment moment = call.moment();
  return dumped({{"map", map_html(call, *reader, moment)}, {"rosters", rosters_of(*reader, moment)}});
}

std::string answer_search(const Call& call) {
  constexpr std::size_t most_found = 200;
  const Facts& facts = call.archive().facts();
  const std::string sought = fold_case(call.required("name"));
  const FactId name = facts.catalog().find_attribute("name");
  const auto names = name ? facts.spells({.fact = name}) : std::make_shared<const SpellTable>();
  const auto reader = call.archive().borrow_reader();
  std::set<Entity> seen;
  Json found = Json::array();
  for (std::size_t row = 0; row < names->spells.size() && found.size() < most_found; ++row) {
    const Entity entity = names->arguments(row).front().entity();
    const std::string text = to_string(names->arguments(row).back(), facts.catalog(), facts.history().symbols());
    if (fold_case(text).find(sought) != std::string::npos && seen.insert(entity).second) {
      found.push_back({{"name", named_json({entity, text}, facts.catalog())},
                       {"years", curate::years_of(*reader, entity, facts.history().end())}});
    }
  }
  return dumped(found);
}

std::string answer_diff(const Call& call) {
  constexpr std::size_t most_fates = 200;
  const auto left = call.archive("left").borrow_reader();
  const auto right = call.archive("right").borrow_reader();
  const curate::Comparison comparison =
      compare({*left, call.moment("left")}, {*right, call.moment("right")}, curate::Patterns::left_out);
  const auto next_json = [](const std::optional<curate::Happening>& next) {
    return next ? Json{{"id", next->stamp.id.number}, {"sentence", next->sentence}} : Json{};
  };
  const auto measure_json = [](const curate::Measure& measure) {
    return Json{{"section", measure.section}, {"name", measure.name}, {"left", measure.left}, {"right", measure.right}};
  };
  const auto fate_json = [](const curate::Fate& fate) {
    return Json{{"name", fate.name},
                {"left", fate.left},
                {"right", fate.right},
                {"leftEntity", fate.left_reference},
                {"rightEntity", fate.right_reference}};
  };
  return dumped({{"identical", comparison.identical},
                 {"sharedEvents", comparison.shared_events},
                 {"next", Json::array({next_json(comparison.next_left), next_json(comparison.next_right)})},
                 {"measures", array_of(comparison.measures, measure_json)},
                 {"fateCount", comparison.fates.size()},
                 {"fates", array_of(std::span{comparison.fates}.first(std::min(most_fates, comparison.fates.size())),
                                    fate_json)}});
}

}  // namespace hearsay::cli::explorer
