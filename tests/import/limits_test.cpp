#include <functional>

#include "tests/import/imported.h"

namespace hearsay::test {
namespace {

/// The pieces that `piece` makes of the numbers from 1 to `count`, end to end.
std::string each_to(std::size_t count, const std::function<std::string(std::size_t)>& piece) {
  std::string text;
  for (std::size_t number = 1; number <= count; ++number) {
    text += piece(number);
  }
  return text;
}

std::string numbered(std::size_t count, std::string_view format) {
  return each_to(count, [&](std::size_t number) { return fmt::format(fmt::runtime(format), number); });
}

void check_limit(std::size_t most, const std::string& named, const std::function<std::string(std::size_t)>& file_with) {
  CAPTURE(named);
  CHECK(refusal_of(file_with(most)) == "no error");
  CHECK_THAT(refusal_of(file_with(most + 1)), Catch::Contains(named));
}

TEST_CASE("the largest record is read, and one byte more is refused", "[long]") {
  constexpr std::size_t most = std::size_t{16} << 20U;
  check_limit(most, "16 MiB",
              [](std::size_t n) { return R"({"kind":"a","x":")" + std::string(n - 19, 'x') + R"("})"; });
  check_limit(most, "16 MiB", [](std::size_t n) { return "kind,x\na," + std::string(n - 2, 'x') + "\n"; });
}

TEST_CASE("each count is read at its limit, and refused past it") {
  check_limit(64, "64 levels",
              [](std::size_t n) { return numbered(n - 1, R"({{"kind":"a","x":)") + "{}" + std::string(n - 1, '}'); });
  check_limit(64, "64 others",
              [](std::size_t n) { return R"({"kind":"a","_extends":[)" + numbered(n, R"("k{}",)") + "null]}"; });
  check_limit(10'000, "10,000 kinds", [](std::size_t n) { return "kind\n" + numbered(n, "k{}\n"); });
  check_limit(1'000, "1,000 types", [](std::size_t n) { return "kind,x\n" + numbered(n, "a,t{}:1\n"); });
  check_limit(10'000, "10,000 field names", [](std::size_t n) {
    return numbered(n - 1, "a_rather_long_name_for_a_column_{},") + "kind\n" + std::string(n - 1, ',') + "a";
  });
  check_limit(1'000, "1,000 fields",
              [](std::size_t n) { return "kind" + numbered(n, ",f{}") + "\na" + numbered(n, ",{}"); });
  check_limit(1'000, "1,000 bytes", [](std::size_t n) { return "kind\n" + std::string(n, 'k'); });
  check_limit(1'000, "1,000 bytes", [](std::size_t n) { return "kind," + std::string(n, 'f') + "\na,1"; });
  check_limit(50, "50 lines", [](std::size_t n) { return numbered(n, "title {}\r\n") + "kind\r\na"; });
}

TEST_CASE("a small file cannot give very many kinds very many fields each", "[long]") {
  check_limit(1'000, "1,000,000 fields", [](std::size_t n) {
    return R"({"kind":"a")" + numbered(1'000, R"(,"f{}":1)") + "}" +
           numbered(n - 1, R"({{"kind":"k{}","_extends":"a"}})");
  });
}

TEST_CASE("lists that nest without end are refused") {
  const std::string lists = std::string(100'000, '[') + std::string(100'000, ']');
  CHECK_THAT(refusal_of(R"({"kind":"a","x":)" + lists + "}"), Catch::Contains("nested past the limit"));
}

}  // namespace
}  // namespace hearsay::test
