#include "cli/repl/completion.h"

#include <algorithm>
#include <cctype>

#include "cli/repl/statements.h"
#include "core/log/notation.h"

namespace hearsay::cli {
namespace {

using Words = std::vector<std::string>;

bool is_word_byte(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_' || (byte & 0x80) != 0;
}

/// Where the word that ends the text starts, with any opening quote or backtick.
std::size_t last_word_start(std::string_view text) {
  for (const char quote : {'"', '`'}) {
    if (std::ranges::count(text, quote) % 2 == 1) {
      return text.rfind(quote);
    }
  }
  return std::find_if_not(text.rbegin(), text.rend(), is_word_byte).base() - text.begin();
}

std::string comparable(std::string_view word) {
  return fold_case(word.substr(word.starts_with('"') || word.starts_with('`') ? 1 : 0));
}

Completions those_starting(std::string_view typed, Words words) {
  const std::string start = comparable(typed);
  std::erase_if(words, [&](const std::string& word) { return !comparable(word).starts_with(start); });
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return {typed.size(), std::move(words)};
}

template <class Spell>
void add_words(Words& words, const Words& names, Spell spell) {
  for (const std::string& name : names) {
    words.push_back(spell(name));
  }
}

std::string as_argument(const std::string& name) {
  return name.find_first_of(" '") == std::string::npos ? name + ' ' : '"' + name + "\" ";
}

/// Kinds, facts and patterns, which share one set of names.
Words callable_names(const Vocabulary& vocabulary) {
  const Catalog& catalog = vocabulary.facts.catalog();
  Words names = names_in(catalog.kinds());
  for (const Fact& fact : catalog.facts()) {
    if (!fact.is_attribute()) {
      names.push_back(fact.name);
    }
  }
  add_words(names, names_in(vocabulary.library.patterns()), std::identity{});
  add_words(names, names_in(vocabulary.library.defined_facts()), std::identity{});
  return names;
}

/// What may follow a dot.
Words member_names(const Catalog& catalog) {
  Words names{"date", "year", "kind", "start", "end", "days", "years", "length"};
  for (const Kind& kind : catalog.kinds()) {
    add_words(names, names_in(kind.fields), sift::spelled);
  }
  for (const Fact& fact : catalog.facts()) {
    if (fact.is_attribute()) {
      names.push_back(sift::spelled(fact.name));
    }
  }
  return names;
}

/// The kind whose brackets are open at the end of the text, if a field's name comes next.
KindId kind_awaiting_field(std::string_view text, const Catalog& catalog) {
  const std::size_t bracket = text.find_last_of("()");
  const std::size_t last = text.find_last_not_of(" \n");
  if (bracket == std::string_view::npos || text[bracket] != '(' || (last != bracket && text[last] != ',')) {
    return {};
  }
  const std::string_view before = text.substr(0, text.substr(0, bracket).ends_with('`') ? bracket - 1 : bracket);
  const std::string_view name = before.substr(last_word_start(before));
  return catalog.find_kind(name.substr(name.starts_with('`') ? 1 : 0));
}

Words variables_in(std::string_view text) {
  Words names;
  for (std::size_t at = text.find('?'); at != std::string_view::npos; at = text.find('?', at + 1)) {
    const std::string_view rest = text.substr(at + 1);
    if (!rest.empty()) {
      names.emplace_back(rest.begin(), std::ranges::find_if_not(rest, is_word_byte));
    }
  }
  return names;
}

Words sift_words(std::string_view before, std::string_view typed, const Vocabulary& vocabulary) {
  const Catalog& catalog = vocabulary.facts.catalog();
  Words words;
  if (typed.starts_with('"')) {
    add_words(words, vocabulary.facts.names(), [](const std::string& name) { return '"' + name + '"'; });
  } else if (before.ends_with('?')) {
    words = variables_in(before);
  } else if (before.ends_with('.')) {
    words = member_names(catalog);
  } else if (before.ends_with('@')) {
    for (const Kind& kind : catalog.kinds()) {
      add_words(words, kind.tags, [](const std::string& tag) { return sift::spelled(tag) + '('; });
    }
  } else if (const KindId kind = kind_awaiting_field(before, catalog)) {
    words = {"with: "};
    add_words(words, names_in(catalog[kind].fields),
              [](const std::string& field) { return sift::spelled(field) + ": "; });
  } else {
    add_words(words, sift::keywords(), [](const std::string& keyword) { return keyword + ' '; });
    add_words(words, callable_names(vocabulary), [](const std::string& name) { return sift::spelled(name) + '('; });
  }
  return words;
}

Words command_words(std::string_view before, const Vocabulary& vocabulary) {
  const std::string_view name = before.substr(0, before.find(' '));
  const auto command = std::ranges::find(vocabulary.commands, name, &Command::name);
  Words names;
  if (before.empty() || name == "help") {
    names = names_in(vocabulary.commands);
    names.insert(names.end(), {"find", "pattern", "fact", "explain"});
    add_words(names, names_in(vocabulary.library.patterns()), std::identity{});
  } else if (before.ends_with(" --") && command != vocabulary.commands.end()) {
    for (const Parameter& parameter : command->parameters) {
      if (parameter.name.starts_with("--")) {
        names.emplace_back(parameter.name.substr(2));
      }
    }
  } else if (before.ends_with("--kind ")) {
    names = names_in(vocabulary.facts.catalog().kinds());
  } else if (name == "describe") {
    names = callable_names(vocabulary);
  } else {
    names = vocabulary.facts.names();
    add_words(names, names_in(vocabulary.library.patterns()), std::identity{});
  }
  Words words;
  add_words(words, names, as_argument);
  return words;
}

}  // namespace

Completions complete_statement(std::string_view statement, const Vocabulary& vocabulary) {
  statement.remove_prefix(std::min(statement.size(), statement.find_first_not_of(' ')));
  const std::string_view before = statement.substr(0, last_word_start(statement));
  const std::string_view typed = statement.substr(before.size());
  return those_starting(
      typed, starts_sift(before) ? sift_words(before, typed, vocabulary) : command_words(before, vocabulary));
}

}  // namespace hearsay::cli
