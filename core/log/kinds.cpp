#include "core/log/kinds.h"

#include <algorithm>
#include <string>

namespace hearsay {
namespace {

std::vector<std::string> names_listed(std::string_view list) {
  std::vector<std::string> names;
  for (std::size_t start = 0; (start = list.find_first_not_of(", ", start)) != std::string_view::npos;) {
    names.emplace_back(list.substr(start, list.find_first_of(", ", start) - start));
    start += names.back().size();
  }
  return names;
}

}  // namespace

KindId declare_kind(Catalog& catalog, const KindSpec& spec, std::string_view field_names, std::vector<Field> fields) {
  Kind kind{.name = std::string{spec.name}, .fields = std::move(fields), .parties = names_listed(spec.parties)};
  const std::vector<std::string> names = names_listed(field_names);
  for (std::size_t field = 0; field < names.size(); ++field) {
    kind.fields[field].name = names[field];
  }
  for (const std::string& name : names_listed(spec.required_roles)) {
    const auto* const role = std::ranges::find(role_names, name);
    invariant(role != role_names.end(), "a required role is one of the four");
    kind.required_roles.push_back(static_cast<Role>(role - role_names.begin()));
  }
  for (const std::string& party : kind.parties) {
    invariant(kind.find_field(party).has_value(), "a kind's parties are among its fields");
  }
  if (!spec.extends.empty()) {
    kind.extends = catalog.find_kind(spec.extends);
    invariant(static_cast<bool>(kind.extends), "a kind is declared after the one that it extends");
    const std::vector<std::string> inherited = names_in(catalog[kind.extends].fields);
    invariant(std::ranges::mismatch(inherited, names).in1 == inherited.end(),
              "a kind starts with the fields of the one that it extends");
  }
  return catalog.add_kind(std::move(kind));
}

}  // namespace hearsay
