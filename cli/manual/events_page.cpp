#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/manual/pages.h"

namespace hearsay::cli {
namespace {

std::string kinds_table(const Catalog& catalog) {
  std::string table = "| Kind | Extends | Tags | Meaning |\n|---|---|---|---|\n";
  for (const Kind& kind : catalog.kinds()) {
    table += fmt::format("| `{}({})`{} | {} | {} | {} |\n", kind.name, fmt::join(names_in(kind.fields), ", "),
                         kind.parties.empty() ? "" : " †", kind.extends ? catalog[kind.extends].name : "",
                         fmt::join(kind.tags, ", "),
                         table_cell(kind.description.empty() ? kind.sentence : kind.description));
  }
  return table;
}

std::string facts_table(const Catalog& catalog, bool attributes) {
  std::string table = fmt::format("| {} | Meaning |\n|---|---|\n", attributes ? "Attribute" : "Fact");
  for (const Fact& fact : catalog.facts()) {
    if (fact.is_attribute() == attributes) {
      const std::string form =
          attributes ? fact.name : fmt::format("{}({})", fact.name, fmt::join(names_in(fact.parameters), ", "));
      table +=
          fmt::format("| `{}` | {} |\n", form, table_cell(fact.description.empty() ? fact.sentence : fact.description));
    }
  }
  return table;
}

}  // namespace

std::string events_page(std::span<const Setting* const> settings) {
  std::string page =
      "# Events and facts\n\n<!-- Written by `./dev docs`. -->\n\n"
      "What each setting records with its default content. `hearsay describe HISTORY` gives the same for any history, "
      "with types "
      "and examples. A kind marked † is a decision that `fork --prevent` can forbid.\n";
  for (const Setting* setting : settings) {
    const Content content{setting->default_content()};
    Catalog catalog;
    setting->declare(catalog, content);
    annotate(catalog, content);
    page += fmt::format("\n## {}\n\n{}\n{}\n{}", setting->name(), kinds_table(catalog), facts_table(catalog, false),
                        facts_table(catalog, true));
  }
  return page;
}

}  // namespace hearsay::cli
