#include "store/records.h"

#include <history_generated.h>

#include <cstring>

#include "store/flat.h"

// The order in which a call's arguments are built differs between compilers. That moves bytes about
// within a buffer, and changes nothing that a reader sees.
namespace hearsay {
namespace {

using flatbuffers::Offset;

template <class Range, class Store>
auto stored_list(Builder& builder, const Range& range, Store store) {
  std::vector<decltype(store(builder, *range.begin()))> members;
  members.reserve(range.size());
  for (const auto& member : range) {
    members.push_back(store(builder, member));
  }
  return builder.CreateVector(members);
}

template <class Stored, class Read>
auto read_list(const flatbuffers::Vector<Stored>* list, Read read) {
  std::vector<decltype(read(*list->begin()))> members;
  members.reserve(list->size());
  for (const auto member : *list) {
    members.push_back(read(member));
  }
  return members;
}

template <class Number>
constexpr auto store_as = [](Builder& /*builder*/, auto value) { return static_cast<Number>(value); };
template <class Enum>
constexpr auto read_as = [](auto number) { return static_cast<Enum>(number); };

Offset<flatbuffers::String> store_text(Builder& builder, const std::string& text) {
  return builder.CreateSharedString(text);
}
std::string read_text(const flatbuffers::String* text) { return text->str(); }

// FlatBuffers takes a struct that may be absent by pointer.
class OptionalTime {
 public:
  explicit OptionalTime(std::optional<Time> time)
      : stored_(to_stored(time.value_or(Time{}))), present_(time.has_value()) {}
  [[nodiscard]] const fb::Time* get() const { return present_ ? &stored_ : nullptr; }

 private:
  fb::Time stored_;
  bool present_;
};

Offset<fb::SourceFile> store_file(Builder& builder, const SourceFile& file) {
  return fb::CreateSourceFile(builder, store_text(builder, file.name), store_text(builder, file.text));
}
SourceFile read_file(const fb::SourceFile* file) { return {file->name()->str(), file->text()->str()}; }

Offset<fb::Ban> store_ban(Builder& builder, const Ban& ban) {
  return fb::CreateBan(
      builder, ban.kind.number,
      stored_list(builder, ban.parties, [](Builder& /*builder*/, Value party) { return party.bits(); }));
}
Ban read_ban(const fb::Ban* stored) {
  Ban ban{KindId{stored->kind()}};
  // The verifier does not check that a vector's members are aligned, so they are copied out as bytes.
  for (std::size_t party = 0; party < stored->parties()->size(); ++party) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, stored->parties()->Data() + party * sizeof bits, sizeof bits);
    ban.parties.push_back(Value::from_bits(bits));
  }
  return ban;
}

Offset<fb::ContentLayer> store_layer(Builder& builder, const ContentLayer& layer) {
  return fb::CreateContentLayer(builder, OptionalTime{layer.after}.get(), stored_list(builder, layer.files, store_file),
                                stored_list(builder, layer.bans, store_ban));
}
ContentLayer read_layer(const fb::ContentLayer* layer) {
  return {from_stored(layer->after()), read_list(layer->files(), read_file), read_list(layer->bans(), read_ban)};
}

Offset<fb::Field> store_field(Builder& builder, const Field& field) {
  return fb::CreateField(builder, store_text(builder, field.name), field.types.mask,
                         stored_list(builder, field.entity_types, store_as<std::uint16_t>), field.is_list,
                         field.is_grouped);
}
Field read_field(const fb::Field* field) {
  return {field->name()->str(), Types{field->types()}, read_list(field->entity_types(), read_as<EntityType>),
          field->is_list(), field->is_grouped()};
}

Offset<fb::SentenceVariant> store_variant(Builder& builder, const SentenceVariant& variant) {
  return fb::CreateSentenceVariant(builder, store_text(builder, variant.field), store_text(builder, variant.value),
                                   store_text(builder, variant.sentence));
}
SentenceVariant read_variant(const fb::SentenceVariant* variant) {
  return {variant->field()->str(), variant->value()->str(), variant->sentence()->str()};
}

Offset<fb::Kind> store_kind(Builder& builder, const Kind& kind) {
  return fb::CreateKind(
      builder, store_text(builder, kind.name), kind.extends.number, stored_list(builder, kind.fields, store_field),
      stored_list(builder, kind.required_roles, store_as<std::uint8_t>), stored_list(builder, kind.parties, store_text),
      stored_list(builder, kind.tags, store_text), kind.importance, store_text(builder, kind.description),
      store_text(builder, kind.sentence), stored_list(builder, kind.variants, store_variant));
}
Kind read_kind(const fb::Kind* kind) {
  return {.name = kind->name()->str(),
          .extends = KindId{kind->extends()},
          .fields = read_list(kind->fields(), read_field),
          .required_roles = read_list(kind->required_roles(), read_as<Role>),
          .parties = read_list(kind->parties(), read_text),
          .tags = read_list(kind->tags(), read_text),
          .importance = kind->importance(),
          .description = kind->description()->str(),
          .sentence = kind->sentence()->str(),
          .variants = read_list(kind->variants(), read_variant)};
}

Offset<fb::Fact> store_fact(Builder& builder, const Fact& fact) {
  return fb::CreateFact(builder, store_text(builder, fact.name), static_cast<std::uint8_t>(fact.shape),
                        stored_list(builder, fact.parameters, store_field), fact.on_demand,
                        store_text(builder, fact.description), store_text(builder, fact.sentence));
}
Fact read_fact(const fb::Fact* fact) {
  return {.name = fact->name()->str(),
          .shape = static_cast<FactShape>(fact->shape()),
          .parameters = read_list(fact->parameters(), read_field),
          .on_demand = fact->on_demand(),
          .description = fact->description()->str(),
          .sentence = fact->sentence()->str()};
}

Offset<fb::EntityType> store_entity_type(Builder& builder, const std::pair<const EntityType, std::string>& type) {
  return fb::CreateEntityType(builder, static_cast<std::uint16_t>(type.first), store_text(builder, type.second));
}

Offset<fb::View> store_view(Builder& builder, const std::pair<const std::string, std::string>& view) {
  return fb::CreateView(builder, store_text(builder, view.first), store_text(builder, view.second));
}

}  // namespace

Bytes to_bytes(const Manifest& manifest) {
  Builder builder;
  return finished(builder, fb::CreateManifest(builder, store_text(builder, manifest.setting), manifest.rules_version,
                                              manifest.seed));
}

Manifest read_manifest(const Bytes& bytes) {
  const auto& manifest = verified<fb::Manifest>(bytes);
  return {manifest.setting()->str(), manifest.rules_version(), manifest.seed()};
}

Bytes to_bytes(const Head& head) {
  Builder builder;
  return finished(
      builder, fb::CreateHead(builder, head.segment_count, head.last_event.number,
                              static_cast<std::uint64_t>(head.digest), OptionalTime{head.first_timestep}.get(),
                              OptionalTime{head.last_timestep}.get(), OptionalTime{head.until}.get(), head.complete));
}

Head read_head(const Bytes& bytes) {
  const auto& head = verified<fb::Head>(bytes);
  return {.segment_count = head.segment_count(),
          .last_event = EventId{head.last_event()},
          .digest = Digest{head.digest()},
          .first_timestep = from_stored(head.first_timestep()),
          .last_timestep = from_stored(head.last_timestep()),
          .until = *from_stored(head.until()),
          .complete = head.complete()};
}

Bytes to_bytes(const std::vector<ContentLayer>& content) {
  Builder builder;
  return finished(builder, fb::CreateContent(builder, stored_list(builder, content, store_layer)));
}

std::vector<ContentLayer> read_content(const Bytes& bytes) {
  return read_list(verified<fb::Content>(bytes).layers(), read_layer);
}

Bytes to_bytes(const Catalog& catalog) {
  Builder builder;
  return finished(builder, fb::CreateCatalog(builder, catalog.clock == Clock::steps,
                                             stored_list(builder, catalog.kinds(), store_kind),
                                             stored_list(builder, catalog.facts(), store_fact),
                                             stored_list(builder, catalog.entity_types(), store_entity_type),
                                             stored_list(builder, catalog.patterns, store_file),
                                             stored_list(builder, catalog.views, store_view),
                                             stored_list(builder, catalog.claims, store_variant)));
}

Catalog read_catalog(const Bytes& bytes) {
  const auto& stored = verified<fb::Catalog>(bytes);
  Catalog catalog;
  catalog.clock = stored.counts_steps() ? Clock::steps : Clock::calendar;
  catalog.patterns = read_list(stored.patterns(), read_file);
  for (const fb::Kind* kind : *stored.kinds()) {
    if (kind->extends() > catalog.kinds().size()) {
      throw Damage{"a kind extends one that does not come before it"};
    }
    if (catalog.find_kind(kind->name()->str())) {
      throw Damage{"the catalog has a kind twice"};
    }
    catalog.add_kind(read_kind(kind));
  }
  for (Fact& fact : read_list(stored.facts(), read_fact)) {
    if (fact.is_attribute() ? catalog.find_attribute(fact.name) : catalog.find_fact(fact.name)) {
      throw Damage{"the catalog has a fact twice"};
    }
    catalog.add_fact(std::move(fact));
  }
  for (const fb::EntityType* type : *stored.entity_types()) {
    const auto code = static_cast<EntityType>(type->code());
    if (code == EntityType{} || catalog.entity_types().contains(code)) {
      throw Damage{"a type of entity has no code of its own"};
    }
    catalog.add_entity_type(type->name()->str(), code);
  }
  for (const fb::View* view : *stored.views()) {
    catalog.views.emplace(view->part()->str(), view->fact()->str());
  }
  if (stored.claims() != nullptr) {
    catalog.claims = read_list(stored.claims(), read_variant);
  }
  return catalog;
}

}  // namespace hearsay
