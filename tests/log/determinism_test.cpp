#include <regex>

#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {

TEST_CASE("nothing that makes events calls what varies between runs or machines") {
  const std::regex banned{
      R"(_distribution\b|<random>|\b(s?rand|getenv|fma)\(|_clock\b|std::(unordered_|shuffle|sample|hash\b|execution))"
      R"(|std::(exp2?|expm1|log(2|10|1p)?|pow|cbrt|hypot|a?(sin|cos|tan)h?|atan2|erfc?)\()"};
  std::size_t files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{source_path("core")}) {
    if (entry.path().extension() == ".cpp" || entry.path().extension() == ".h") {
      const std::string text = read_file(entry.path());
      std::smatch found;
      std::regex_search(text, found, banned);
      CAPTURE(entry.path());
      CHECK(found.str().empty());
      ++files;
    }
  }
  CHECK(files > 0);
}

}  // namespace hearsay::test
