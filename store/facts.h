#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/log/ledger.h"
#include "core/log/setting.h"
#include "store/history.h"
#include "store/replay.h"

namespace hearsay {

/// A history's state, at any date, in terms that name no setting. Any number of threads may ask at once.
class Facts {
 public:
  /// `setting` is null for a history that no setting made, such as an import.
  Facts(const History& history, const Setting* setting);
  ~Facts();

  [[nodiscard]] const History& history() const;
  [[nodiscard]] const Catalog& catalog() const { return history().catalog(); }
  [[nodiscard]] const Setting* setting() const;
  [[nodiscard]] const Past& past() const;

  /// All of a stored fact's spells, or at least those of an on-demand fact that the request names.
  [[nodiscard]] std::shared_ptr<const SpellTable> spells(const FactRequest& request) const;

  /// Absent if the entity has no such attribute at that moment.
  [[nodiscard]] Value attribute(Entity entity, FactId attribute, Moment moment) const;
  [[nodiscard]] Value attribute(Entity entity, std::string_view name, Moment moment) const;
  /// The name that an entity had at the time; before it had one, its first; with none, its reference.
  [[nodiscard]] std::string name(Entity entity, Moment moment) const;
  /// The entity that a reference, or any name that it ever had, stands for. An unknown name throws
  /// with the nearest one, and an ambiguous name with the candidates.
  [[nodiscard]] Entity resolve(std::string_view text) const;
  /// Every name that any entity ever had, once each.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace hearsay
