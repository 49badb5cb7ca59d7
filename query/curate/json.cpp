#include "query/curate/json.h"

#include <nlohmann/json.hpp>

#include "core/log/notation.h"
#include "query/curate/diff.h"
#include "query/curate/map.h"
#include "query/curate/profile.h"
#include "query/curate/prose.h"
#include "query/curate/records.h"
#include "query/curate/summary.h"

namespace hearsay::curate {
namespace {

using Json = nlohmann::ordered_json;

std::string dumped(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json json_of(std::optional<Time> time, Clock clock) {
  if (!time) {
    return nullptr;
  }
  return clock == Clock::steps ? Json(time->step) : Json(to_string(time->date));
}

Json json_of(EventId event) { return event && event != end_of_time ? Json(event.number) : Json(); }

Json json_of(const std::vector<Tally>& tallies) {
  Json counts = Json::object();
  for (const Tally& tally : tallies) {
    counts[tally.name] = tally.count;
  }
  return counts;
}

Json json_of(const Named& named, const Catalog& catalog) {
  Json json;
  json["entity"] = to_string(named.entity, catalog);
  json["name"] = named.name;
  return json;
}

Json json_of(const std::vector<Branch>& branches, const char* key, const Catalog& catalog) {
  Json all = Json::array();
  for (const Branch& branch : branches) {
    Json& json = all.emplace_back(json_of(branch.member, catalog));
    json["years"] = branch.years;
    for (const Named& spouse : branch.spouses) {
      json["spouses"].push_back(json_of(spouse, catalog));
    }
    json[key] = json_of(branch.branches, key, catalog);
  }
  return all;
}

Json json_of(const std::optional<Happening>& happening) {
  Json json;
  if (happening) {
    json["event"] = happening->stamp.id.number;
    json["text"] = happening->sentence;
  }
  return json;
}

/// What the answers about two histories and about two dates have in common.
Json json_of(bool identical, std::uint64_t shared_events, const std::vector<Measure>& measures) {
  Json json;
  json["identical"] = identical;
  json["shared_events"] = shared_events;
  json["counts"] = Json::object();
  for (const Measure& measure : measures) {
    json["counts"][measure.section][measure.name] = Json::array({measure.left, measure.right});
  }
  return json;
}

}  // namespace

std::string to_json(const Summary& summary) {
  const Head& head = summary.head;
  Json json;
  json["setting"] = summary.manifest.setting;
  json["seed"] = summary.manifest.seed;
  json["from"] = json_of(head.first_timestep, summary.clock);
  json["until"] = json_of(summary.end, summary.clock);
  json["complete"] = head.complete;
  json["events"] = head.last_event.number;
  json["kinds"] = json_of(summary.kinds);
  json["digest"] = to_string(head.digest);
  json["rules_version"] = summary.manifest.rules_version;
  return dumped(json);
}

std::string to_json(const World& world) {
  Json json;
  json["date"] = json_of(world.moment.time, world.clock);
  json["population"] = world.population ? Json(*world.population) : Json();
  json["digest"] = world.digest ? Json(to_string(*world.digest)) : Json();
  json["events"] = world.moment.last.number;
  json["facts"] = json_of(world.facts);
  return dumped(json);
}

std::string to_json(const Tale& tale) {
  Json json;
  json["title"] = tale.title;
  json["sentences"] = Json::array();
  for (std::size_t paragraph = 0; paragraph < tale.paragraphs.size(); ++paragraph) {
    for (const Sentence& sentence : tale.paragraphs[paragraph]) {
      Json& entry = json["sentences"].emplace_back();
      entry["paragraph"] = paragraph + 1;
      entry["text"] = sentence.words.text();
      entry["events"] = Json::array();
      for (const EventId event : sentence.events) {
        entry["events"].push_back(event.number);
      }
    }
  }
  return dumped(json);
}

std::string to_json(const Comparison& comparison) {
  Json json = json_of(comparison.identical, comparison.shared_events, comparison.measures);
  json["next"] = Json::array({json_of(comparison.next_left), json_of(comparison.next_right)});
  json["fates"] = Json::array();
  for (const Fate& fate : comparison.fates) {
    Json& entry = json["fates"].emplace_back();
    entry["difference"] = name_of(fate.difference);
    entry["name"] = fate.name;
    entry["entities"] = Json::array({fate.left_reference, fate.right_reference});
    entry["fates"] = Json::array({fate.left, fate.right});
  }
  return dumped(json);
}

std::string to_json(const Interval& interval) {
  Json json = json_of(interval.events_between == 0, interval.events_before, interval.measures);
  json["began"] = json["ended"] = Json::object();
  for (const Interval::Turnover& turnover : interval.turnovers) {
    for (const Happening& example : turnover.examples) {
      json[turnover.began ? "began" : "ended"][turnover.fact].push_back(json_of(example));
    }
  }
  return dumped(json);
}

std::string to_json(const Profile& profile, const Reader& reader) {
  const Catalog& catalog = reader.catalog();
  JsonRecords records{reader.history()};
  const auto value_of = [&](Value value) {
    std::string text;
    records.append(value, text);
    return Json::parse(text);
  };
  Json json = json_of(profile.subject, catalog);
  json["date"] = json_of(profile.moment.time, catalog.clock);
  json["attributes"] = Json::object();
  for (const Profile::Attribute& attribute : profile.attributes) {
    json["attributes"][attribute.name] = value_of(attribute.value);
  }
  json["facts"] = Json::array();
  for (const Profile::Group& group : profile.groups) {
    for (const Profile::Entry& entry : group.entries) {
      Json& fact = json["facts"].emplace_back();
      fact["fact"] = catalog[group.fact].name;
      for (const Value argument : entry.arguments) {
        fact["arguments"].push_back(value_of(argument));
      }
      fact["start"] = json_of(entry.spell.start);
      fact["text"] = entry.clause.as_sentence().text();
    }
  }
  json["parents"] = json_of(profile.ancestors.branches, "parents", catalog);
  json["children"] = json_of(profile.descendants.branches, "children", catalog);
  return dumped(json);
}

std::string to_json(const Map& map, const Reader& reader) {
  Json json;
  json["features"] = Json::array();
  for (const Map::Feature& feature : map.features) {
    Json& entry = json["features"].emplace_back(json_of(feature.thing, reader.catalog()));
    entry["type"] = feature.type;
    entry["x"] = feature.area.x;
    entry["y"] = feature.area.y;
    entry["width"] = feature.area.width;
    entry["height"] = feature.area.height;
  }
  return dumped(json);
}

std::string to_json(const Relation& relation, const Reader& reader) {
  Json json;
  json["relation"] = relation.term.empty() ? Json() : Json(relation.term);
  json["common_ancestors"] = Json::array();
  for (const Entity ancestor : relation.ancestors) {
    json["common_ancestors"].push_back(to_string(ancestor, reader.catalog()));
  }
  return dumped(json);
}

}  // namespace hearsay::curate
