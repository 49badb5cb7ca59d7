#include "core/social/reading.h"

#include <algorithm>
#include <set>

namespace hearsay::social {

std::vector<std::string> keys_of(const Node& root, std::string_view table) {
  std::vector<std::string> keys;
  for (const Node& entry : root.entries(table)) {
    keys.push_back(entry.key());
  }
  return keys;
}

ActionNames::ActionNames(const Node& root, const Catalog& catalog)
    : catalog_(&catalog), names_(keys_of(root, "actions")), choices_(names_) {
  std::set<std::string> tags;
  for (const std::string& name : names_) {
    for (const std::string& tag : catalog[catalog.find_kind(name)].tags) {
      tags.insert("@" + tag);
    }
  }
  choices_.insert(choices_.end(), tags.begin(), tags.end());
}

ActionSet ActionNames::listed(const std::vector<Node>& items) const {
  ActionSet set;
  for (std::size_t action = 0; action < names_.size(); ++action) {
    set.add(0);
  }
  for (const Node& item : items) {
    const std::size_t choice = item.one_of("action or tag", choices_);
    if (choice < names_.size()) {
      set[ActionId::from_index(choice)] = 2;
      continue;
    }
    const std::string_view tag = std::string_view{choices_[choice]}.substr(1);
    for (const ActionId action : set.ids()) {
      if (set[action] == 0 && (*catalog_)[catalog_->find_kind(names_[action.index()])].has_tag(tag)) {
        set[action] = 1;
      }
    }
  }
  return set;
}

void Reading::add_word(const Node& where, const std::string& name, Term::Sort sort) {
  if (!vocabulary.add_personal(name, sort, symbols.intern(name).number)) {
    throw Error{"'" + name + "' already means something else in conditions", "choose another name", where.key_place()};
  }
}

}  // namespace hearsay::social
