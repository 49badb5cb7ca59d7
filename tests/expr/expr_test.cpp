#include <fmt/format.h>

#include <map>

#include "core/expr/compile.h"
#include "core/expr/parser.h"
#include "tests/support/catch.h"

namespace hearsay::expr {
namespace {

/// Knows `town.size`, which is 40, and the function `twice`. It keeps its errors, and counts its reads.
class ToyHost final : public Scope, public Environment {
 public:
  ToyHost(std::string_view text, Symbols& its_symbols, Lists& its_lists)
      : Scope({"", text}, its_symbols), Environment(its_symbols, its_lists) {}

  Meaning resolve(const Tree& name) override {
    if (path_of(name) == std::vector<std::string>{"town", "size"}) {
      return Meaning::read(0, Types::only(Type::number));
    }
    report(source.error(name.offset, "unknown"));
    return {};
  }
  std::optional<Meaning> function(const Tree& call, std::span<const Types> /*arguments*/) override {
    return call.text == "twice" ? std::optional{Meaning::call(0, Types::only(Type::number))} : std::nullopt;
  }
  void report(const Error& error) override {
    errors.push_back(fmt::format("{} {}", error.place().column, error.message()));
  }
  Value read(std::uint32_t /*key*/) override {
    ++reads;
    return Value::of_number(40);
  }
  Value call(std::uint32_t /*key*/, std::span<const Value> arguments) override {
    return Value::of_number(2 * arguments[0].number());
  }

  std::vector<std::string> errors;
  int reads = 0;
};

struct Outcome {
  Value value;
  std::vector<std::string> errors;
  int reads = 0;
};

Outcome outcome_of(std::string_view text) {
  Symbols symbols;
  Lists lists;
  ToyHost host{text, symbols, lists};
  const Value value = compile(parse({"", text}), host).evaluate(host);
  return {value, host.errors, host.reads};
}

}  // namespace

TEST_CASE("arithmetic follows the usual precedence") {
  const std::map<std::string, double> cases{{"1 + 2 * 3", 7},
                                            {"(1 + 2) * 3", 9},
                                            {"100 - 10 - 1", 89},
                                            {"7 / 2", 3.5},
                                            {"-7 % 3", 2},
                                            {"- -2", 2},
                                            {"floor(-5, 10)", -10},
                                            {"floor(0.3, 0.1)", 0.3},
                                            {"ceil(1.2) + round(2.5) + abs(-1) + sqrt(4)", 8},
                                            {"clamp(max(1, 9, 3), 0, min(5, 6))", 5},
                                            {"length([1, [2, 3], \"a\",])", 3},
                                            {"1900-03-01 - 1900-02-01", 28},
                                            {"if false then 1 else if true then 2 else 3", 2},
                                            {"twice(`town`.size) # a comment\n + 1e1", 90}};
  for (const auto& [text, number] : cases) {
    CAPTURE(text);
    CHECK(outcome_of(text).errors.empty());
    CHECK(outcome_of(text).value.number() == number);
  }
}

TEST_CASE("comparisons and logic hold") {
  for (const char* text : {"1 < 2 and not 2 < 1", "false or 2 >= 2", R"("Z" < "a" and "a" < "é")", "2 in [1, 2]",
                           "[1, 2] == [1, 2]", "[1] < [1, 0]", "1900-01-31 + 1 = 1900-02-01", R"("\"" != "\\")"}) {
    CAPTURE(text);
    CHECK(outcome_of(text).value == Value::of_truth(true));
  }
}

TEST_CASE("what has no answer is absent, and so is whatever uses it") {
  for (const char* text :
       {"1 / 0", "1 / 0 != 1", "not 1 % 0 = 1", "sqrt(-1)", "floor(1, 0)", "1e308 * 10", "[1 / 0]"}) {
    CAPTURE(text);
    CHECK_FALSE(outcome_of(text).value.present());
  }
}

TEST_CASE("only what the outcome needs is read") {
  CHECK(outcome_of("false and town.size > 1").reads == 0);
  CHECK(outcome_of("town.size > 1 or town.size > 2").reads == 1);
  CHECK(outcome_of("if true then 1 else town.size").reads == 0);
}

TEST_CASE("a host can gather every error") {
  CHECK(outcome_of(R"(nobody + "a" < flor(1) or 1 = true)").errors ==
        std::vector<std::string>{"1 unknown", "10 this is text, where a number is needed", "16 unknown function 'flor'",
                                 "29 cannot compare a number with a truth value"});
}

TEST_CASE("an expression inside a larger text ends at its last token") {
  const std::string_view text = "when a.b + 1  do that";
  const Tree tree = Parser{{"", text}}.parse(4);
  CHECK(text.substr(tree.begin, tree.end - tree.begin) == "a.b + 1");
}

TEST_CASE("malformed text is refused with its place") {
  CHECK_THROWS_WITH(parse({"", "1 +\n* 2"}), Catch::Contains("2:1") && Catch::Contains("expected a value"));
  CHECK_THROWS_WITH(parse({"", "f(1"}), Catch::Contains("the text ends"));
  CHECK_THROWS_WITH(parse({"", "\"open"}), Catch::Contains("never closed"));
  CHECK_THROWS_WITH(parse({"", "1e999"}), Catch::Contains("out of range"));
}

TEST_CASE("nesting past the limit is refused") {
  CHECK_THROWS_WITH(parse({"", std::string(100'000, '(')}), Catch::Contains("nested more than"));
  CHECK_THROWS_WITH(parse({"", fmt::format("{}", fmt::join(std::vector(100'000, 1), "+"))}),
                    Catch::Contains("chains more than"));
}

}  // namespace hearsay::expr
