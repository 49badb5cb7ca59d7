#include "query/curate/phrase.h"

#include <algorithm>

#include "query/english.h"

namespace hearsay::curate {

void Phrase::add(std::string_view words) {
  if (words.empty()) {
    return;
  }
  if (parts.empty() || parts.back().use != Use::words) {
    parts.emplace_back();
  }
  parts.back().text += words;
}

void Phrase::add(const Phrase& more) {
  for (const Part& part : more.parts) {
    if (part.use == Use::words) {
      add(part.text);
    } else {
      parts.push_back(part);
    }
  }
}

std::string Phrase::text() const {
  std::string whole;
  for (const Part& part : parts) {
    whole += part.text;
  }
  return whole;
}

Phrase Phrase::as_sentence() const {
  Phrase sentence = *this;
  if (parts.empty()) {
    return sentence;
  }
  Part& first = sentence.parts.front();
  // An entity with no name goes by its reference, which has to stay as it is typed.
  if (first.use == Use::words || first.text.find(':') == std::string::npos) {
    first.text = capitalised(std::move(first.text));
  }
  const std::string_view last = parts.back().text;
  if (!last.ends_with('.') && !last.ends_with('!') && !last.ends_with('?') && !last.ends_with(".\"")) {
    sentence.add(".");
  }
  return sentence;
}

Phrase said_together(std::vector<Phrase> predicates) {
  std::vector<std::vector<Phrase>> by_verb;
  for (Phrase& predicate : predicates) {
    const std::string verb =
        predicate.parts.empty() ? "" : predicate.parts[0].text.substr(0, predicate.parts[0].text.find(' ') + 1);
    const auto shares_verb = [&](const std::vector<Phrase>& said) {
      return !said[0].parts.empty() && said[0].parts[0].text.starts_with(verb);
    };
    const bool takes_a_list = verb == "was " || verb == "had " || verb == "wore ";
    auto group = takes_a_list ? std::ranges::find_if(by_verb, shares_verb) : by_verb.end();
    if (group == by_verb.end()) {
      group = by_verb.emplace(group);
    } else {
      predicate.parts[0].text.erase(0, verb.size());
    }
    group->push_back(std::move(predicate));
  }
  const bool has_inner_lists = by_verb.size() < predicates.size();
  Phrase whole;
  for (std::size_t verb = 0; verb < by_verb.size(); ++verb) {
    const std::string_view separator = list_separator(verb, by_verb.size());
    whole.add(has_inner_lists && separator == " and " ? ", and " : separator);
    for (std::size_t position = 0; position < by_verb[verb].size(); ++position) {
      whole.add(list_separator(position, by_verb[verb].size()));
      whole.add(by_verb[verb][position]);
    }
  }
  return whole;
}

}  // namespace hearsay::curate
