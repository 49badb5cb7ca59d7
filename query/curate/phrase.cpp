#include "query/curate/phrase.h"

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

}  // namespace hearsay::curate
