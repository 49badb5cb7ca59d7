#include "core/town/knowledge/facets.h"

#include <fmt/format.h>

#include <charconv>

#include "core/people/kinship.h"

namespace hearsay::town {

// clang-format off
enum class Describer::Word : std::uint8_t {
  alive, dead, single, married, divorced, widowed, employed, unemployed, retired, day, night, yes, no, none
};
namespace {
constexpr auto describing_words = std::to_array<std::string_view>({
    "alive", "dead", "single", "married", "divorced", "widowed", "employed", "unemployed", "retired", "day", "night",
    "yes", "no", "none"});
}
// clang-format on

std::vector<std::string> facet_names() {
  constexpr auto aspects = names_of(Aspect{});
  constexpr auto features = names_of(people::Feature{});
  std::vector<std::string> names{aspects.begin(), aspects.end()};
  names.insert(names.end(), features.begin(), features.end());
  return names;
}

std::pair<int, std::string_view> split_number(std::string_view text) {
  int number = 0;
  const char* const rest = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  return {number, text.substr(static_cast<std::size_t>(rest - text.data()))};
}

Describer::Describer(const Town& town, const Symbols& symbols, std::function<Symbol(std::string_view)> word)
    : town_(&town), symbols_(&symbols), word_(std::move(word)), decades_{word_("under 10"), word_("teens")} {
  for (const std::string_view text : describing_words) {
    words_.push_back(word_(text));
  }
  for (int age = 20; age < 100; age += 10) {
    decades_.push_back(word_(fmt::format("{}s", age)));
  }
}

void Describer::name_blocks() {
  while (blocks_.size() < town_->lots.size()) {
    const auto [number, street] = split_number((*symbols_)[(*town_)[blocks_.next_id()].address]);
    blocks_.add(word_(fmt::format("the {} block of{}", number / 100 * 100, street)));
  }
}

void Describer::describe(Entity subject, int year, minds::Portrait& portrait) const {
  const Town& town = *town_;
  portrait.clear();
  if (const PersonId id = subject.as<people::PersonTag>()) {
    describe_life(town[id], year, portrait);
    describe_name(town[id], portrait);
    describe_work(town[id], portrait);
    const people::Looks& looks = town[id].looks.now();
    for (std::size_t feature = 0; feature < people::feature_count; ++feature) {
      portrait.set(facet_of(static_cast<people::Feature>(feature)), looks[feature]);
    }
  } else if (const HomeId home = subject.as<HomeTag>()) {
    describe_site(town[home].lot, town[home].address, portrait);
    portrait.set(facet_of(Aspect::apartment), word(town[home].complex ? Word::yes : Word::no));
  } else if (const BusinessId business = subject.as<BusinessTag>()) {
    describe_site(town[business].lot, town[town[business].lot].address, portrait);
    portrait.set(facet_of(Aspect::business_type), town[business].type);
  }
}

void Describer::describe_life(const Person& person, int year, minds::Portrait& portrait) const {
  const bool is_dead = person.presence == people::Presence::dead;
  const int born = person.born.year();
  if (!person.is_here()) {
    portrait.set(facet_of(is_dead ? Aspect::death_year : Aspect::departure_year), Value::of_number(person.left.year()));
  }
  // By the year alone, as a gravestone gives it.
  const auto decade = static_cast<std::size_t>(((is_dead ? person.left.year() : year) - born) / 10);
  portrait.set(facet_of(Aspect::approximate_age), decades_[std::min(decade, decades_.size() - 1)]);
  portrait.set(facet_of(Aspect::birth_year), Value::of_number(born));
  portrait.set(facet_of(Aspect::condition), word(is_dead ? Word::dead : Word::alive));
  portrait.set(facet_of(Aspect::marital_status), word(marital_status(person)));
  portrait.set(facet_of(Aspect::home), town_->residents[person.id()].home);
}

Describer::Word Describer::marital_status(const Person& person) const {
  if (person.marriage || person.died_married()) {
    return Word::married;
  }
  if (!person.last_marriage) {
    return Word::single;
  }
  return is_widowed(town_->people, person) ? Word::widowed : Word::divorced;
}

void Describer::describe_name(const Person& person, minds::Portrait& portrait) const {
  const bool is_hyphenated = (*symbols_)[person.name.last].find('-') != std::string_view::npos;
  portrait.set(facet_of(Aspect::first_name), person.name.first);
  portrait.set(facet_of(Aspect::middle_name), person.name.middle);
  portrait.set(facet_of(Aspect::last_name), person.name.last);
  portrait.set(facet_of(Aspect::suffix), person.name.suffix);
  portrait.set(facet_of(Aspect::surname_ethnicity), person.ethnicity);
  portrait.set(facet_of(Aspect::surname_hyphenated), word(is_hyphenated ? Word::yes : Word::no));
}

void Describer::describe_work(const Person& person, minds::Portrait& portrait) const {
  const Resident& resident = town_->residents[person.id()];
  const Job& job = resident.job;
  portrait.set(facet_of(Aspect::vocation), job ? job.vocation : resident.last_job.vocation);
  if (job) {
    portrait.set(facet_of(Aspect::workplace), job.business);
    portrait.set(facet_of(Aspect::shift), word(job.shift == Shift::day ? Word::day : Word::night));
    portrait.set(facet_of(Aspect::job_status), word(Word::employed));
  } else if (person.is_here() && resident.adulthood) {
    portrait.set(facet_of(Aspect::job_status), word(resident.retirement ? Word::retired : Word::unemployed));
    // That a job has ended has to be something that can be learned.
    if (resident.last_job) {
      portrait.set(facet_of(Aspect::workplace), word(Word::none));
      portrait.set(facet_of(Aspect::shift), word(Word::none));
    }
  }
}

void Describer::describe_site(LotId lot, Symbol address, minds::Portrait& portrait) const {
  portrait.set(facet_of(Aspect::address), address);
  portrait.set(facet_of(Aspect::block), blocks_[lot]);
}

}  // namespace hearsay::town
