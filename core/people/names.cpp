#include "core/people/names.h"

#include <fmt/format.h>

#include "core/log/notation.h"

namespace hearsay::people {
namespace {

/// The suffix of a son who has the whole name of a father with this one.
std::string_view next_suffix(std::string_view fathers) {
  constexpr auto suffixes = std::to_array<std::string_view>({"", "Jr", "III", "IV", "V", "VI", "VII", "VIII", "IX"});
  const auto place = static_cast<std::size_t>(std::ranges::find(suffixes, fathers) - suffixes.begin());
  return suffixes[std::min(place + 1, suffixes.size() - 1)];
}

}  // namespace

std::map<int, Node> entries_by_year(const Node& table) {
  std::map<int, Node> by_year;
  for (const Node& entry : table.entries()) {
    const std::optional<int> year = parse_number<int>(entry.key());
    if (!year) {
      throw entry.error("is not a year", "the keys of this table are years, such as 1880");
    }
    by_year.emplace(*year, entry);
  }
  if (by_year.empty()) {
    throw table.error("is empty", "give it an entry for at least one year");
  }
  return by_year;
}

void spell_name(Entrance& entrance, Symbols& symbols) {
  std::string name{symbols[entrance.first_name]};
  for (const Symbol part : {entrance.last_name, entrance.suffix}) {
    if (part) {
      name.append(" ").append(symbols[part]);
    }
  }
  entrance.name = symbols.intern(name);
}

EventId rename(Recorder& log, const Person& person, std::string_view surname, const Causes& causes) {
  Symbols& symbols = log.symbols();
  return log.record(Renaming{.person = person.id(),
                             .former_name = person.name.full,
                             .name = symbols.intern(fmt::format("{} {}", symbols[person.name.first], surname)),
                             .last_name = symbols.intern(surname)},
                    causes);
}

std::string hyphenated(std::string_view first, std::string_view second) {
  return fmt::format("{}-{}", first.substr(0, first.find('-')), second.substr(0, second.find('-')));
}

Names::Names(const Content& content, const People& people)
    : people_(&people),
      places_(read_words(content["places"]["names"])),
      namesake_chance_(content["naming"]["namesake"].probability()),
      junior_chance_(content["naming"]["junior"].probability()),
      rare_chance_(content["naming"]["rare"].probability()),
      hyphenation_(content["naming"]["hyphenation"], 0, 1) {
  for (const Sex sex : {Sex::female, Sex::male}) {
    for (const auto& [year, node] : entries_by_year(content["given_names"][name_of(sex)])) {
      decades_[static_cast<std::size_t>(sex)].push_back({year, WordLottery{node}});
    }
  }
  std::vector<std::string> ethnicities;
  for (const Node& node : content["surnames"].entries()) {
    stocks_.push_back({node.key(), read_words(node)});
    ethnicities.push_back(node.key());
  }
  std::vector<double> shares(stocks_.size());
  const Node share_table = content["naming"]["ethnicities"];
  for (const Node& share : share_table.entries()) {
    shares[share.key_among("list of surnames", ethnicities)] = share.number(0);
  }
  for (const double share : shares) {
    stock_lottery_.add(share);
  }
  if (stock_lottery_.total() <= 0) {
    throw share_table.error("leaves no surnames", "give at least one list a share above 0");
  }
}

const std::string& Names::given_name(Sex sex, int birth_year, Dice& dice) const {
  const WordLottery& names = in_force(decades_[static_cast<std::size_t>(sex)], birth_year).names;
  return dice.chance(rare_chance_) ? names.words[dice.below(names.words.size())] : names.draw(dice);
}

Surname Names::surname(Dice& dice) const {
  const Stock& stock = stocks_[stock_lottery_.draw(dice)];
  return {stock.surnames[dice.below(stock.surnames.size())], stock.ethnicity};
}

void Names::give_middle_name(Entrance& entrance, Symbols& symbols, Dice& dice) const {
  const std::string& middle = given_name(entrance.sex, entrance.born.year(), dice);
  entrance.middle_name = symbols.intern(
      middle != symbols[entrance.first_name] ? middle : given_name(entrance.sex, entrance.born.year(), dice));
}

void Names::name_stranger(const Recorder& log, Entrance& stranger) const {
  Symbols& symbols = log.symbols();
  Dice dice = log.dice(Key{stranger.origin}, "name");
  const Surname family = surname(dice);
  stranger.birth_name = stranger.last_name = symbols.intern(family.text);
  stranger.ethnicity = symbols.intern(family.ethnicity);
  stranger.first_name = symbols.intern(given_name(stranger.sex, stranger.born.year(), dice));
  give_middle_name(stranger, symbols, dice);
  spell_name(stranger, symbols);
}

bool Names::is_taken(const Entrance& child, Symbol first_name) const {
  return std::ranges::any_of((*people_)[child.mother].children,
                             [&](PersonId sibling) { return (*people_)[sibling].name.first == first_name; });
}

PersonId Names::namesake(const Entrance& child, Dice dice) const {
  Race<PersonId> race{dice};
  for (const PersonId parent : {child.mother, child.father}) {
    // A parent, or a parent's parent. A daughter never takes her mother's name, since no suffix would tell them apart.
    for (const PersonId elder : std::span{(*people_)[parent].ancestry}.first(3)) {
      if (elder && elder != child.mother && (*people_)[elder].sex == child.sex &&
          !is_taken(child, (*people_)[elder].name.first)) {
        race.offer(elder, (*people_)[elder].key, elder == child.father ? junior_chance_ : (1 - junior_chance_) / 2);
      }
    }
  }
  return race.winner();
}

PersonId Names::name_child(const Recorder& log, Entrance& child) const {
  constexpr int tries = 8;
  Symbols& symbols = log.symbols();
  Dice dice = log.dice(Key{child.origin}, "name");
  const Person& mother = (*people_)[child.mother];
  const Person& father = (*people_)[child.father];
  const bool joins_names = mother.name.last != father.name.last && dice.chance(hyphenation_.at(child.born.year()));
  child.birth_name = child.last_name =
      joins_names ? symbols.intern(hyphenated(symbols[mother.name.last], symbols[father.name.last])) : father.name.last;
  child.ethnicity = father.ethnicity;

  const PersonId honoured = dice.chance(namesake_chance_) ? namesake(child, dice) : PersonId{};
  child.first_name = honoured ? (*people_)[honoured].name.first : Symbol{};
  for (int attempt = 0; !honoured && attempt < tries; ++attempt) {
    child.first_name = symbols.intern(given_name(child.sex, child.born.year(), dice));
    if (!is_taken(child, child.first_name) && child.first_name != mother.name.first &&
        child.first_name != father.name.first) {
      break;
    }
  }
  if (child.first_name == father.name.first && child.last_name == father.name.last) {
    child.middle_name = father.name.middle;
    child.suffix = symbols.intern(next_suffix(symbols[father.name.suffix]));
  } else {
    give_middle_name(child, symbols, dice);
  }
  spell_name(child, symbols);
  return honoured;
}

}  // namespace hearsay::people
