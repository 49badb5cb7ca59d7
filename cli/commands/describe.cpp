#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/commands/all.h"
#include "cli/output.h"
#include "cli/query_options.h"
#include "cli/reading.h"
#include "core/log/notation.h"
#include "query/curate/glossary.h"

namespace hearsay::cli {
namespace {

using curate::Category;
using curate::Term;

void print_category(const Console& console, std::string_view heading, Category category,
                    const std::vector<Term>& terms) {
  Rows rows;
  for (const Term& term : terms) {
    if (term.category != category) {
      continue;
    }
    if (category == Category::kind) {
      const std::string fields = fmt::format("({})", fmt::join(names_in(term.slots), ", "));
      rows.push_back({"  " + sift::spelled(term.name), with_commas(*term.count),
                      term.description.empty() ? fields : term.description});
    } else if (category == Category::attribute) {
      const std::string& bearers = term.slots[0].holds;
      const bool has_many = std::ranges::count(bearers, ' ') > 2;
      rows.push_back({"  " + sift::spelled(term.name), has_many ? "many types" : bearers, term.description});
    } else {
      rows.push_back(
          {"  " + (category == Category::fact ? term.signature() : sift::spelled(term.name)), term.description});
    }
  }
  if (!rows.empty()) {
    console.out << styled(console, Style::strong, heading) << '\n';
    print_table(console, {}, rows);
    console.out << '\n';
  }
}

void print_glossary(const Console& console, const std::vector<Term>& terms) {
  print_category(console, "Kinds of event", Category::kind, terms);
  print_category(console, "Facts", Category::fact, terms);
  print_category(console, "Attributes", Category::attribute, terms);
  print_category(console, "Patterns", Category::pattern, terms);
  console.out << styled(console, Style::faint,
                        "Give describe one of these names for its fields, its source and an example.")
              << '\n';
}

void print_passage(const Console& console, std::string_view heading, const std::string& text) {
  if (text.empty()) {
    return;
  }
  console.out << '\n' << styled(console, Style::strong, heading) << '\n';
  print_lines(console.out, text, "  ");
}

void print_term(const Console& console, const Term& term, const std::string& example) {
  std::vector<std::string> notes{std::string{name_of(term.category)}};
  if (!term.extends.empty()) {
    notes.push_back("extends " + term.extends);
  }
  if (term.count) {
    notes.push_back(fmt::format("{} in this history", with_commas(*term.count)));
  }
  for (const std::string& tag : term.tags) {
    notes.push_back('@' + tag);
  }
  console.out << styled(console, Style::accent, printable(term.signature())) << "  "
              << styled(console, Style::faint, printable(fmt::format("{}", fmt::join(notes, ", ")))) << '\n';
  if (!term.description.empty()) {
    console.out << printable(term.description) << '\n';
  }
  const bool is_typed = !term.slots.empty() && !term.slots[0].holds.empty();
  if (is_typed) {
    Rows rows;
    rows.reserve(term.slots.size());
    for (const Term::Slot& slot : term.slots) {
      rows.push_back({"  " + slot.name, slot.holds});
    }
    console.out << '\n';
    print_table(console, {}, rows);
  }
  print_passage(console, is_typed ? "Sentence" : "Source", term.source);
  print_passage(console, "Example", example);
  print_passage(console, "Try", term.query);
}

void print_terms_as_csv(const Console& console, const std::vector<Term>& terms) {
  Rows rows{{"name", "category", "signature", "count", "description"}};
  for (const Term& term : terms) {
    rows.push_back({term.name, std::string{name_of(term.category)}, term.signature(),
                    term.count ? std::to_string(*term.count) : "", term.description});
  }
  print_csv(console, rows);
}

/// A name may be that of an attribute and of something else too. `@harm` stands for the kinds with that tag.
std::vector<Term> terms_called(const std::string& name, std::vector<Term> terms) {
  const std::vector<std::string> names = names_in(terms);
  std::erase_if(terms, [&](const Term& term) {
    const bool is_tagged = name.starts_with('@') && std::ranges::find(term.tags, name.substr(1)) != term.tags.end();
    return !is_tagged && term.name != name && sift::spelled(term.name) != name;
  });
  if (terms.empty()) {
    throw unknown_name("name", name, names);
  }
  return terms;
}

Exit run_describe(const Arguments& arguments, Session& session) {
  const Format format = format_of(arguments);
  const Facts& facts = session.open(arguments["HISTORY"]);
  const sift::Library& library = session.library(facts);
  const std::optional<std::string> name = arguments.text("NAME");
  const std::vector<Term> terms =
      name ? terms_called(*name, curate::glossary(facts, library)) : curate::glossary(facts, library);

  std::vector<std::string> examples(terms.size());
  for (std::size_t index = 0; name && index < terms.size(); ++index) {
    examples[index] = example_of(terms[index], facts, library, query_options(arguments, facts));
  }
  if (format == Format::csv) {
    print_terms_as_csv(session.console, terms);
  } else if (format != Format::text) {
    std::vector<std::string> objects(terms.size());
    std::ranges::transform(terms, examples, objects.begin(),
                           [](const Term& term, const std::string& example) { return to_json(term, example); });
    print_objects(session.console, format, objects);
  } else if (!name) {
    print_glossary(session.console, terms);
  } else {
    for (std::size_t index = 0; index < terms.size(); ++index) {
      session.console.out << (index > 0 ? "\n" : "");
      print_term(session.console, terms[index], examples[index]);
    }
  }
  return Exit::done;
}

}  // namespace

Command describe_command() {
  return {.name = "describe",
          .summary = "List a history's kinds, facts, attributes and patterns, or explain one",
          .parameters = {history_parameter,
                         {"NAME", "", "One to explain, or @TAG for the kinds with a tag"},
                         format_option},
          .only_reads = true,
          .run = run_describe};
}

}  // namespace hearsay::cli
