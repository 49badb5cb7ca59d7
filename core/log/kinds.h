#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/log/catalog.h"
#include "core/log/event.h"
#include "core/log/fields.h"
#include "core/log/symbols.h"

namespace hearsay {

/// What a struct says of its kind, beyond its fields. Names in a list are separated by commas.
struct KindSpec {
  std::string_view name;
  std::string_view extends;         ///< The struct repeats that kind's fields first.
  std::string_view required_roles;  ///< Every event of the kind cites a cause in each.
  std::string_view parties;         ///< See `Kind::parties`.
};

/// A kind of event, declared once. Its tags, importance and sentence are content.
///
///     struct Hire {
///       static constexpr KindSpec kind{.name = "hire", .required_roles = "trigger", .parties = "person, business"};
///       PersonId person;
///       BusinessId business;
///       Symbol vocation;
///       HEARSAY_FIELDS(person, business, vocation)
///     };
template <class T>
concept EventStruct = requires(T event) {
  { T::kind } -> std::convertible_to<KindSpec>;
  event.fields();
};

KindId declare_kind(Catalog& catalog, const KindSpec& spec, std::string_view field_names, std::vector<Field> fields);

/// Adds the structs' kinds to the catalog, in order.
template <EventStruct... Structs>
void declare_kinds(Catalog& catalog) {
  const auto describe = []<class... Members>(const Members&...) {
    return std::vector<Field>{Codec<Members>::field()...};
  };
  (declare_kind(catalog, Structs::kind, Structs::field_names, std::apply(describe, Structs{}.fields())), ...);
}

template <class Member>
void encode_field(const Member& member, std::size_t field, Cells& cells, Symbols& symbols) {
  if constexpr (NamedEnum<Member>) {
    cells.set(field, symbols.intern(name_of(member)));
  } else if constexpr (requires { member.values(); }) {
    cells.set_list(field, member.values());
  } else {
    cells.set(field, Codec<Member>::encode(member));
  }
}

template <class Member>
void decode_field(Member& member, std::size_t field, const Event& event, const Symbols& symbols) {
  if constexpr (NamedEnum<Member>) {
    member = enum_named<Member>(symbols[event.cells[field].text()]).value_or(Member{});
  } else if constexpr (requires { member.values(); }) {
    member.assign(event.values(field));
  } else {
    member = Codec<Member>::decode(event.cells[field]);
  }
}

/// Fills the first cells. A kind that extends the struct's may have more, which stay absent.
template <EventStruct Struct>
void encode(const Struct& event, Cells& cells, Symbols& symbols) {
  std::size_t field = 0;
  std::apply([&](const auto&... members) { (encode_field(members, field++, cells, symbols), ...); }, event.fields());
}

/// Reads an event of the struct's kind, or of one that extends it.
template <EventStruct Struct>
[[gnu::always_inline]] inline Struct decode(const Event& event, const Symbols& symbols) {
  Struct decoded;
  std::size_t field = 0;
  std::apply([&](auto&... members) { (decode_field(members, field++, event, symbols), ...); }, decoded.fields());
  return decoded;
}

}  // namespace hearsay
