#include "tests/import/imported.h"

namespace hearsay::test {
namespace {

TEST_CASE("a file as people save it reads as the clean one does") {
  const std::string text = GENERATE(
      as<std::string>{},
      "id,date,kind,sum,paid,causes\n1,1923-07-04,gift,1234.5,true,\n2,1923-07-05,thanks,,,1:motive\n",
      "\xEF\xBB\xBFID,Date,KIND,sum,paid,Causes\r\n1,1923-07-04,gift,1234.5,TRUE,\r\n\r\n,,,,,\r\n2,1923-07-05,thanks,,"
      ",1:motive",
      "Gifts of "
      "1923\r\rid;date;kind;sum;paid;causes;\r1;04.07.1923;gift;1.234,5;True;;\r2;5.7.1923;thanks;;;1:motive;\r",
      "id\tdate\tkind\tsum\tpaid\tcauses\n1\t4 Jul 1923\tgift\t1234.50\ttrue\n2\tJuly 5, 1923\tthanks\t\t\t1:motive\n",
      "id, date, kind, sum, paid, causes\n1, 1923/7/4 00:00:00, \"gift\", \"1,234.5\", true,\n"
      "id, date, kind, sum, paid, causes\n2.0, 1923/7/5, thanks, , , 1.0:motive\n",
      R"({"id":1,"date":"1923-07-04","kind":"gift","sum":1234.5,"paid":true}
         {"id":2,"date":"1923-07-05","kind":"thanks","causes":[{"event":1,"role":"motive"}]})",
      "\xEF\xBB\xBF"
      R"( [
           {"id": 1, "date": "1923-07-04",
            "kind": "gift", "sum": 1.2345e3, "paid": true, "causes": []},
           {"id": 2, "date": "1923-07-05T00:00:00Z", "kind": "thanks", "sum": null, "causes": {"event": 1, "role": "motive"}}
         ])");
  CAPTURE(text);
  CHECK(Imported{text}.lines() ==
        Lines{"1923-07-04 gift source_id=1 sum=1234.5 paid=true", "1923-07-05 thanks source_id=2 <1:motive"});
}

TEST_CASE("a column holds numbers only if every cell is one") {
  CHECK(Imported{"kind,a,b,c,d\nx,1.50,007,-3,\"10,9\"\nx,many,12,+1e3,\"1,2\""}.lines() ==
        Lines{R"(step 1 x a="1.50" b="007" c=-3 d="10,9")", R"(step 2 x a="many" b="12" c=1000 d="1,2")"});
}

TEST_CASE("among numbers, and only there, a mark for no number is no value") {
  CHECK(Imported{"kind;n;region\nx;NA;NA\nx;\u22121\u00A0234,5;NA"}.lines() ==
        Lines{R"(step 1 x region="NA")", R"(step 2 x n=-1234.5 region="NA")"});
}

TEST_CASE("an option settles what a file leaves in doubt") {
  CHECK(Imported{"kind;n\na;1,234", {.decimal_mark = importing::DecimalMark::comma}}.lines() ==
        Lines{"step 1 a n=1.234"});
  CHECK(Imported{"kind;n\na;1,234", {.decimal_mark = importing::DecimalMark::point}}.lines() ==
        Lines{"step 1 a n=1234"});
  CHECK(Imported{"kind,date\na,01/02/1900", {.date_format = "%d/%m/%Y"}}.lines() == Lines{"1900-02-01 a"});
  CHECK(Imported{"kind,date\na,8586", {.date_format = "%Y"}}.lines() == Lines{"8586-01-01 a"});
  CHECK(Imported{"kind;date\na;8586\nb;8586,75", {.date_format = "serial"}}.lines() ==
        Lines{"1923-07-04 a seconds=0", "1923-07-04 b seconds=64800"});
}

TEST_CASE("a record may be cut anywhere by the end of a read") {
  const std::string note(GENERATE(range(262'110U, 262'126U, 3U)), 'x');
  const Lines expected{fmt::format(R"(step 1 a n="{}\"}}"")", note), "step 2 b"};
  CHECK(Imported{fmt::format(R"([{{"kind": "a", "n": "{}\\\"}}\""}}, {{"kind": "b"}}])", note)}.lines() == expected);
  CHECK(Imported{fmt::format("kind,n\r\n   a,     \"{}\\\"\"}}\"\"\"\r\nb\r\n", note)}.lines() == expected);
}

}  // namespace
}  // namespace hearsay::test
