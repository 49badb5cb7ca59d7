#include "core/automata/cast.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

#include "core/automata/formulas.h"
#include "core/expr/compile.h"
#include "core/log/notation.h"

namespace hearsay::automata {
namespace {

/// The keys of `content/automata.toml` that a property's whole name could be. Each would be taken as a value for it.
constexpr auto content_keys =
    std::to_array<std::string_view>({"search.budget", "kinds.appearance", "kinds.start", "kinds.change",
                                     "kinds.intervention", "facts.is_a", "attributes.name"});

template <class Map>
std::vector<std::string> keys_of(const Map& map) {
  const auto keys = std::views::keys(map);
  return {keys.begin(), keys.end()};
}

}  // namespace

Cast::Cast(const syntax::File& file, World& world, Problems& problems) : world_(&world), problems_(&problems) {
  std::vector<Member*> in_order;
  for (const syntax::Declaration& declaration : file.declarations) {
    const auto [place, is_new] = members_.try_emplace(declaration.name.text, Member{&declaration});
    if (declaration.name.text == "self") {
      problems.error(declaration.name.offset, "'self' always stands for the entity whose rule is running");
    } else if (!is_new) {
      problems.error(declaration.name.offset, fmt::format("'{}' is declared twice", declaration.name.text));
    }
    if (is_new) {
      in_order.push_back(&place->second);
    }
  }
  for (Member* one : in_order) {
    trace_lineage(*one);
    read_first_values(*one->declaration);
  }
  for (Member* one : in_order) {
    if (!one->declaration->is_type) {
      bring_to_life(*one);
    }
  }
}

const Member* Cast::find(const std::string& name) const {
  const auto found = members_.find(name);
  return found == members_.end() ? nullptr : &found->second;
}

const Member* Cast::member(const syntax::Name& name, const Member* self) const {
  const Member* found = name.text == "self" ? self : find(name.text);
  if (found == nullptr) {
    problems_->unknown(name.offset, "entity or type", name.text, keys_of(members_));
  }
  return found;
}

PropertyId Cast::property(const Member& entity, const syntax::Name& name) const {
  if (const auto found = entity.properties.find(name.text); found != entity.properties.end()) {
    return found->second;
  }
  const std::optional<std::string> nearest = nearest_name(name.text, keys_of(entity.properties));
  problems_->error(name.offset, fmt::format("undefined property '{}.{}'", entity.name(), name.text),
                   nearest ? fmt::format("did you mean '{}'?", *nearest)
                           : fmt::format("give it a first value in '{}'; text goes in double quotes", entity.name()));
  return {};
}

std::vector<const Member*> Cast::entities(const syntax::Name& name, const Member* self) const {
  const Member* found = member(name, self);
  if (found == nullptr) {
    return {};
  }
  problems_->grow(found->kin.size(), name.offset);
  return name.text == "self" ? std::vector{found} : found->kin;
}

void Cast::trace_lineage(Member& heir) {
  std::set<const Member*> seen;
  for (const Member* link = &heir; link != nullptr && seen.insert(link).second;) {
    problems_->grow(1, heir.declaration->name.offset);
    heir.lineage.push_back(link);
    const std::optional<syntax::Name>& parent = link->declaration->parent;
    if (!parent) {
      return;
    }
    link = link == &heir ? member(*parent, nullptr) : find(parent->text);
    if (link == &heir) {
      problems_->error(heir.declaration->parent->offset, fmt::format("'{}' inherits from itself", heir.name()));
    }
  }
}

void Cast::read_first_values(const syntax::Declaration& declaration) {
  std::set<std::string> given;
  for (const syntax::FirstValue& first : declaration.properties) {
    const auto& [name, offset] = first.property;
    const Value value = constant_of(first.value, *this);
    first_values_[&first] = value;
    if (!given.insert(name).second) {
      problems_->error(offset, fmt::format("'{}' is given a first value twice", name));
    } else if (name == "origin") {
      problems_->error(offset, "every history keeps 'origin' for its own use", "give the property another name");
    } else if (name == "name" && value.present() && value.type() != Type::text) {
      problems_->error(first.value.begin, "a name must be text");
    }
  }
}

void Cast::bring_to_life(Member& entity) {
  entity.being = world_->beings.add({.name = entity.name()});
  for (const Member* ancestor : entity.lineage) {
    members_.at(ancestor->name()).kin.push_back(&entity);
    if (ancestor != &entity) {
      world_->beings[entity.being].ancestors.push_back(ancestor->name());
    }
  }
  for (std::size_t remove = entity.lineage.size(); remove-- > 0;) {
    for (const syntax::FirstValue& first : entity.lineage[remove]->declaration->properties) {
      give(entity, first);
    }
  }
}

void Cast::give(Member& entity, const syntax::FirstValue& first) {
  problems_->grow(1, entity.declaration->name.offset);
  const Value value = first_values_.at(&first);
  const auto [place, is_new] = entity.properties.try_emplace(first.property.text, world_->properties.next_id());
  if (is_new) {
    if (world_->properties.size() == World::property_limit) {
      throw problems_->source().error(
          entity.declaration->name.offset,
          fmt::format("this takes the world past {} properties", with_commas(World::property_limit)));
    }
    const std::string name = world_->name_of(world_->properties.add({entity.being, first.property.text, value}));
    if (std::ranges::find(content_keys, name) != content_keys.end()) {
      problems_->error(entity.declaration->name.offset,
                       fmt::format("'{}' is a key of the content, which --set changes", name),
                       "give the entity or the property another name");
    }
    origins_.add(&first.property);
    return;
  }
  Value& inherited = world_->properties[place->second].initial;
  if (value.present() && inherited.present() && value.type() != inherited.type()) {
    problems_->error(first.value.begin,
                     fmt::format("this is {}, but '{}' is already {}", expr::describe(Types::only(value.type())),
                                 first.property.text, expr::describe(Types::only(inherited.type()))));
  } else {
    inherited = value;
  }
}

}  // namespace hearsay::automata
