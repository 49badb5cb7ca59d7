#include "core/town/work/trades.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/log/notation.h"

namespace hearsay::town {
namespace {

int whole_or(const Node& table, std::string_view key, int otherwise, int least, int most) {
  const std::optional<Node> node = table.find(key);
  return node ? node->whole(least, most) : otherwise;
}

int year_or(const Node& table, std::string_view key, int otherwise) {
  return whole_or(table, key, otherwise, -Date::last_year, Date::last_year);
}

double number_or(const Node& table, std::string_view key, double otherwise, double least) {
  const std::optional<Node> node = table.find(key);
  return node ? node->number(least, 1e6) : otherwise;
}

bool truth_of(const Node& table, std::string_view key) {
  const std::optional<Node> node = table.find(key);
  return node && node->truth();
}

std::vector<Node> entries_of(const Node& table) {
  constexpr std::size_t most = 1'000;
  std::vector<Node> entries = table.entries();
  if (entries.size() > most) {
    throw table.error(fmt::format("may have at most {} entries", with_commas(most)));
  }
  return entries;
}

/// The posts of one shift, which may be left out.
std::vector<Node> posts_in(const Node& type, std::string_view key) {
  constexpr std::size_t most = 100;
  std::vector<Node> posts = type.items(key);
  if (posts.size() > most) {
    throw type[key].error(fmt::format("may list at most {} posts", most));
  }
  return posts;
}

std::vector<std::string> read_name_patterns(const Node& array) {
  for (const Node& pattern : array.items()) {
    if (fill_name(pattern.text(), {}).find('{') != std::string::npos) {
      throw pattern.error("has a gap that nothing fills", "use {type}, {owner}, {street}, {town}, {former} or {sign}");
    }
    // Or a name would double with each business that took the lot.
    if (pattern.text().find("{former}") != pattern.text().rfind("{former}")) {
      throw pattern.error("has {former} more than once");
    }
  }
  return people::read_words(array);
}

}  // namespace

std::string fill_name(std::string_view pattern, const NameParts& parts) {
  using Gap = std::pair<std::string_view, std::string_view>;
  const std::array gaps{Gap{"{type}", parts.type}, Gap{"{owner}", parts.owner},   Gap{"{street}", parts.street},
                        Gap{"{town}", parts.town}, Gap{"{former}", parts.former}, Gap{"{sign}", parts.sign}};
  std::string name;
  while (!pattern.empty()) {
    const auto* const gap = std::ranges::find_if(gaps, [&](const Gap& one) { return pattern.starts_with(one.first); });
    name += gap == gaps.end() ? pattern.substr(0, 1) : gap->second;
    pattern.remove_prefix(gap == gaps.end() ? 1 : gap->first.size());
  }
  return name;
}

std::string in_title_case(std::string_view word) {
  std::string title;
  for (const char letter : word) {
    const bool is_initial = (title.empty() || title.back() == ' ') && letter >= 'a' && letter <= 'z';
    const char shown = is_initial ? static_cast<char>(letter - 'a' + 'A') : letter;
    title += letter == '_' ? ' ' : shown;
  }
  return title;
}

Trades::Trades(const Content& content, Symbols& symbols)
    : signs(people::read_words(content["business_names"]["signs"])) {
  read_vocations(content, symbols);
  read_services(content, symbols);
  for (const Node& node : entries_of(content["businesses"])) {
    const BusinessType& type = types_.emplace_back(read_type(node, content["business_names"], symbols));
    type_places_.grow_to(type.name) = types_.size() - 1;
    type_names_.push_back(node.key());
    if (type.trade()) {
      services_[type.trade()].trade.push_back(type.name);
    }
  }
  read_roles(content["town_roles"]);
}

void Trades::read_vocations(const Content& content, Symbols& symbols) {
  for (const Node& node : entries_of(content["vocations"])) {
    vocations_.push_back({.name = symbols.intern(node.key()),
                          .key = Key::named(node.key()),
                          .status = node["status"].whole(1, 5),
                          .needs_degree = truth_of(node, "degree"),
                          .women_from = year_or(node, "women_from", -Date::last_year),
                          .men_from = year_or(node, "men_from", -Date::last_year),
                          .oldest = whole_or(node, "oldest", 120, 20, 120)});
    vocation_places_.grow_to(vocations_.back().name) = vocations_.size() - 1;
    vocation_names_.push_back(node.key());
  }
}

void Trades::read_services(const Content& content, Symbols& symbols) {
  for (const Node& node : entries_of(content["services"])) {
    services_.add({.name = symbols.intern(node.key())});
    service_names_.push_back(node.key());
    for (const Shift shift : {Shift::day, Shift::night}) {
      errands_[static_cast<std::size_t>(shift)].add(number_or(node, name_of(shift), 0, 0));
    }
  }
}

BusinessType Trades::read_type(const Node& node, const Node& usual_names, Symbols& symbols) const {
  const std::optional<Node> owner = node.find("owner");
  BusinessType type{.name = symbols.intern(node.key()),
                    .key = Key::named(node.key()),
                    .title = in_title_case(node.key()),
                    .from = year_or(node, "from", -Date::last_year),
                    .until = year_or(node, "until", Date::last_year),
                    .least_population = whole_or(node, "least_population", 0, 0, INT32_MAX),
                    .serves = node["serves"].whole(1),
                    .weight = number_or(node, "weight", 1, 0),
                    .appeal = number_or(node, "appeal", 0, -1e6),
                    .on_tract = truth_of(node, "tract"),
                    .apartments = whole_or(node, "apartments", 0, 0, 200),
                    .owner = owner ? vocation_named(*owner) : Symbol{}};
  type.names = read_name_patterns(node.find("names").value_or(usual_names[owner ? "private" : "public"]));
  for (const Node& service : node.items("services")) {
    type.services.push_back(ServiceId::from_index(service.one_of("service", service_names_)));
  }
  for (const Shift shift : {Shift::day, Shift::night}) {
    for (const Node& vocation : posts_in(node, name_of(shift))) {
      type.posts.push_back({vocation_named(vocation), shift});
    }
    for (const Node& vocation : posts_in(node, "extra_" + std::string{name_of(shift)})) {
      type.extra_posts.push_back({vocation_named(vocation), shift});
    }
  }
  type.open_in = {true, truth_of(node, "open_at_night")};
  return type;
}

void Trades::read_roles(const Node& node) {
  roles = {.school = type_named(node["school"]),
           .day_care = type_named(node["day_care"]),
           .hospital = type_named(node["hospital"]),
           .cemetery = type_named(node["cemetery"]),
           .doctor = vocation_named(node["doctor"]),
           .mortician = vocation_named(node["mortician"]),
           .realtor = vocation_named(node["realtor"]),
           .architect = vocation_named(node["architect"]),
           .builder = vocation_named(node["builder"]),
           .homestead = type_named(node["homestead"])};
  for (const Node& industry : node["industries"].items()) {
    roles.industries.push_back(type_named(industry));
  }
}

Symbol Trades::vocation_named(const Node& node) const {
  return vocations_[node.one_of("vocation", vocation_names_)].name;
}

Symbol Trades::type_named(const Node& node) const { return types_[node.one_of("type of business", type_names_)].name; }

ServiceId Trades::wanted_service(Shift shift, Dice& dice) const {
  const people::Lottery& errands = errands_[static_cast<std::size_t>(shift)];
  return errands.total() > 0 ? ServiceId::from_index(errands.draw(dice)) : ServiceId{};
}

}  // namespace hearsay::town
