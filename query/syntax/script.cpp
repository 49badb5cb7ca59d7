#include "query/syntax/script.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

namespace hearsay::sift {

std::string Declaration::comment() const {
  std::vector<std::string> above = absl::StrSplit(script->file.text.substr(0, begin), '\n');
  std::string prose;
  for (above.pop_back(); !above.empty(); above.pop_back()) {
    absl::StripAsciiWhitespace(&above.back());
    if (!above.back().starts_with('#')) {
      break;
    }
    prose.insert(0, above.back().substr(1) + " ");
  }
  absl::RemoveExtraAsciiWhitespace(&prose);
  return prose;
}

std::string Excerpt::brief() const {
  constexpr std::size_t longest = 100;
  constexpr std::size_t enough_to_read = 20 * longest;
  std::string text = script->file.text.substr(begin, std::min(end - begin, enough_to_read));
  std::ranges::replace(text, '\n', ' ');
  absl::RemoveExtraAsciiWhitespace(&text);
  if (text.size() > longest) {
    text.resize(std::min(text.find(' ', longest), text.size()));
    text += " …";
  }
  return text;
}

bool may_call(const Call& call, std::size_t parameters) {
  return call.names.size() == 1 && !call.names[0].is_tag && call.arguments.size() == parameters &&
         std::ranges::none_of(call.arguments, [](const Argument& argument) { return argument.field.has_value(); });
}

}  // namespace hearsay::sift
