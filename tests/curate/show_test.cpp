#include "query/curate/json.h"
#include "query/curate/map.h"
#include "query/curate/profile.h"
#include "query/curate/summary.h"
#include "tests/curate/family.h"
#include "tests/support/catch.h"

namespace hearsay::test {

TEST_CASE("a kind's count includes those that extend it") {
  const std::string json = curate::to_json(curate::summarise(Family{}.history()));
  CHECK(contains(json, R"("from":"1900-03-01","until":"1940-12-31","complete":true)"));
  CHECK(contains(json, R"("chat":17,"insult":1,"gossip":1)"));
}

TEST_CASE("the population is that of the date") {
  const Family family;
  CHECK(curate::world_at(family.reader().facts(), family.end_of(1899)).population == 0U);
  CHECK(curate::world_at(family.reader().facts(), family.end_of(1929)).population == 9U);
  CHECK(curate::world_at(family.reader().facts(), family.end_of(1930)).population == 8U);
}

TEST_CASE("relations are named as of a date") {
  const Family family;
  const auto term = [&](const std::string& person, const std::string& other, int year = 1940) {
    const curate::Reader& reader = family.reader();
    return reader.kinship()
        .relation(family[person], family[other], family.end_of(year), reader.narrator())
        .value_or(curate::Relation{"none"})
        .term;
  };
  CHECK(term("Clara", "Dan") == "brother");
  CHECK(term("Hal", "Jon") == "half-brother");
  CHECK(term("Fay", "Ada") == "grandmother");
  CHECK(term("Ada", "Fay") == "granddaughter");
  CHECK(term("Fay", "Dan") == "uncle");
  CHECK(term("Dan", "Fay") == "niece");
  CHECK(term("Eli", "Ada") == "mother-in-law");
  CHECK(term("Dan", "Eli") == "brother-in-law");
  CHECK(term("Hal", "Iris") == "stepmother");
  CHECK(term("Iris", "Hal") == "stepson");
  CHECK(term("Dan", "Gwen", 1926) == "none");
  CHECK(term("Dan", "Gwen", 1928) == "wife");
  CHECK(term("Dan", "Gwen") == "former wife");
  CHECK(term("Ada", "Ben") == "late husband");
  CHECK(term("Ben", "Ada") == "widow");
  CHECK(term("Hal", "Jon", 1930) == "none");
  CHECK(curate::relation_in_words(family.reader(), family["Fay"], family["Hal"], family.end_of(1940)) ==
        "Hal Hale is Fay Hale's cousin. Their nearest common ancestors are Ada Hale and Ben Hale.");
}

TEST_CASE("a profile holds what was so at its date, and nothing later") {
  const Family family;
  const curate::Profile ben = curate::profile_of(family.reader(), family["Ben"], family.end_of(1926));
  CHECK(ben.years == "born 1875");
  REQUIRE(ben.groups.size() == 3);
  CHECK(ben.groups[1].entries.size() == 1);
  CHECK(ben.groups[1].entries[0].clause.text() == "Ben Hale is married to Ada Hale");
  CHECK(ben.groups[2].heading.text() == "Ben Hale is a parent of …");
  REQUIRE(ben.descendants.branches.size() == 2);
  CHECK(ben.descendants.branches[0].branches.at(0).member.name == "Fay Hale");
  CHECK(ben.descendants.branches[1].branches.empty());
  CHECK(contains(curate::to_json(ben, family.reader()), R"("age":51)"));
  CHECK(curate::profile_of(family.reader(), family["Ben"], family.end_of(1940)).years == "1875–1930");
}

TEST_CASE("an entity's spells are the same before and after they are indexed") {
  const Family family;
  const std::size_t first = family.reader().holdings(family["Dan"]).size();
  CHECK(first == 9);
  for (int again = 0; again < 40; ++again) {
    REQUIRE(family.reader().holdings(family["Dan"]).size() == first);
  }
}

TEST_CASE("the map has what stood at the date") {
  const Family family;
  const curate::Map map = curate::map_at(family.reader(), family.end_of(1920));
  REQUIRE(map.features.size() == 1);
  CHECK(map.features[0].type == "bake house");
  CHECK(curate::draw_in_text(map, 4).rows == std::vector<std::string>{"bbbb", "bbbb"});
  CHECK(curate::map_at(family.reader(), family.end_of(1940)).features.empty());
}

}  // namespace hearsay::test
