#include "cli/mind.h"

#include <fmt/format.h>

#include <ostream>

#include "cli/reading.h"
#include "core/log/notation.h"
#include "query/curate/mind.h"

namespace hearsay::cli {
namespace {

void print_outlook(const curate::Outlook& outlook, const curate::Reader& reader, const Console& console) {
  print_heading(console, fmt::format("The mind of {} ({}), as of {}", outlook.owner.name,
                                     to_string(outlook.owner.entity, reader.catalog()),
                                     to_string(outlook.moment.time, reader.catalog().clock)));
  if (outlook.models.empty()) {
    console.out << "No beliefs then. A mind lasts from early childhood until death or departure, while knowledge is\n"
                   "simulated. Try --at with another date.\n";
    return;
  }
  console.out << fmt::format("{}, of which {} false, about {}. Strength is out of 255.\n",
                             counted(outlook.belief_count, "belief"), with_commas(outlook.false_count),
                             counted(outlook.models.size(), "subject"));
  for (const curate::Outlook::Model& model : outlook.models) {
    console.out << '\n';
    print_heading(console,
                  fmt::format("{} ({})", model.subject.name, to_string(model.subject.entity, reader.catalog())));
    Rows rows;
    for (const curate::Outlook::Belief& belief : model.beliefs) {
      const std::string verdict = belief.truth.empty() ? " (FALSE)" : fmt::format(" (FALSE: {})", belief.truth);
      rows.push_back({"  " + spaced(belief.facet), belief.words + (belief.is_false ? verdict : ""),
                      std::to_string(belief.strength),
                      fmt::format("{} (#{})", curate::origin_in_words(belief, reader), belief.evidence.id.number)});
    }
    print_table(console, {}, rows);
  }
}

Rows outlook_rows(const curate::Outlook& outlook, const curate::Reader& reader) {
  Rows rows{{"subject", "name", "facet", "value", "false", "truth", "strength", "evidence", "origin"}};
  for (const curate::Outlook::Model& model : outlook.models) {
    for (const curate::Outlook::Belief& belief : model.beliefs) {
      rows.push_back({to_string(model.subject.entity, reader.catalog()), model.subject.name, belief.facet, belief.words,
                      fmt::to_string(belief.is_false), belief.truth, std::to_string(belief.strength),
                      std::to_string(belief.evidence.id.number), curate::origin_in_words(belief, reader)});
    }
  }
  return rows;
}

}  // namespace

void show_mind(const Arguments& arguments, const curate::Reader& reader, Moment moment, const Console& console) {
  if (!arguments.has("ENTITY") || !arguments.has("--mind") || arguments.has("--map") || arguments.has("--relation")) {
    throw Error{"a mind is shown for one person, and with no other view",
                "as in: show HISTORY person:12 --mind [--about person:40]"};
  }
  const Facts& facts = reader.facts();
  const Entity subject = arguments.has("--about") ? facts.resolve(arguments["--about"]) : Entity{};
  const curate::Outlook outlook = curate::outlook_of(reader, facts.resolve(arguments["ENTITY"]), moment, subject);
  const Format format = format_of(arguments);
  if (format == Format::text) {
    print_outlook(outlook, reader, console);
  } else if (format == Format::csv) {
    print_csv(console, outlook_rows(outlook, reader));
  } else {
    console.out << curate::to_json(outlook, reader) << '\n';
  }
}

}  // namespace hearsay::cli
