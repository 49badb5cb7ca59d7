#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/scratch.h"
#include "tests/town/trials.h"

namespace hearsay::test {

TEST_CASE("a slip in a pack gets its file, its line and the nearest name") {
  const auto [text, hint] = GENERATE(table<std::string, std::string>({
      {"[businesses.bakery]\nowner = \"bakker\"", "baker"},
      {"[businesses.bakery]\nservices = [\"drinks\"]", "drink"},
      {"[businesses.bakery]\nnames = [\"{onwer}'s\"]", "{owner}"},
      {"[population]\ntraget = 100", "target"},
      {"[population]\ntarget = 5", "50"},
      {"[affinity.charge]\nown.extraversion = 5", "extroversion"},
      {"[mortality.male]\n19001901190 = [1]", "is not a year"},
      {"[town_roles]\nschool = \"scool\"", "school"},
      {"[features.nose_size]\nheritability = 3", "1"},
  }));
  const Scratch scratch;
  Trial trial = town_trial(1, "1840");
  trial.overlays.push_back({"mine.toml", text});
  const std::string report = error_of([&] { simulate(scratch / "town", trial); });
  CAPTURE(report);
  CHECK(contains(report, "mine.toml:2"));
  CHECK(contains(report, hint));
}

TEST_CASE("content is taken up to each limit, and refused past it") {
  struct Limit {
    std::string before, each, after;  // `each` is repeated, with a number in its gap.
    int most;
    std::string refusal;
  };
  const Limit limit = GENERATE(values<Limit>({
      {"businesses.bakery.extra_night = [", "'baker', ", "]", 100, "at most 100 posts"},
      {"[vocations]\n", "v{}.status = 1\n", "", 1'000 - 79, "at most 1,000 entries"},
      {"[businesses]\n", "b{}.serves = 9\n", "", 1'000 - 52, "at most 1,000 entries"},
      {"businesses.bakery.names = ['", "{{former}}", "']", 1, "more than once"},

  }));
  const Scratch scratch;
  const auto run_with = [&](int count) {
    std::string text = limit.before;
    for (int n = 0; n < count; ++n) {
      text += fmt::format(fmt::runtime(limit.each), n);
    }
    Trial trial = town_trial(1, "1839");
    trial.overlays.push_back({"mine.toml", text + limit.after});
    return simulate(scratch / std::to_string(count), trial).head().complete;
  };
  CAPTURE(limit.before);
  CHECK(run_with(limit.most));
  CHECK(contains(error_of([&] { run_with(limit.most + 1); }), limit.refusal));
}

TEST_CASE("a key of very many parts is refused") {
  const auto key_of = [](std::size_t parts) { return fmt::format("{}", fmt::join(std::vector(parts, 'a'), ".")); };
  CHECK(Content{{setting_as_file(key_of(256) + "=1")}}["a"].is_table());
  for (const std::string& text : {key_of(257) + "=1", "a={" + key_of(200'000) + "=1}"}) {
    CHECK(contains(error_of([&] { Content{{setting_as_file(text)}}; }), "at most 256 parts"));
  }
}

TEST_CASE("long keys within deep brackets are refused") {
  const std::string level = fmt::format("{{b = 1, {} = ", fmt::join(std::vector(250, 'a'), "."));
  const std::string text = fmt::format("a = {}1{}", fmt::join(std::vector(20, level), ""), std::string(20, '}'));
  CHECK(contains(error_of([&] { Content{{{"mine.toml", text}}}; }), "more than 256 deep"));
}

TEST_CASE("content of over a million values is refused", "[long]") {
  const std::string text = fmt::format("x = [{}]", fmt::join(std::vector(1'000'000, 0), ","));
  CHECK(contains(error_of([&] { Content{{{"mine.toml", text}}}; }), "past 1,000,000 values"));
}

TEST_CASE("a town that outgrows its limit is stopped") {
  const Scratch scratch;
  const Trial trial = town_trial(1, "1979", {"population.births=100", "population.most=150"});
  CHECK(contains(error_of([&] { simulate(scratch / "town", trial); }), "passed the limit of 150"));
}

TEST_CASE("odd but lawful tuning still makes a town") {
  const std::string setting = GENERATE("plat.tracts=0", "plat.tracts=1", "businesses.farm.weight=0",
                                       "encounters.circle=0", "population.births=20", "fortunes.mismanagement=1",
                                       "leaving.base=5", "hiring.least_age=0", "time.days_per_year=1");
  CAPTURE(setting);
  const Scratch scratch;
  const History history = simulate(scratch / "town", town_trial(1, "1865", {"population.target=100", setting}));
  CHECK(history.count(history.catalog().find_kind("arrival")) > 0);
}

}  // namespace hearsay::test
