#include "store/facts.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "core/log/notation.h"

namespace hearsay {
namespace {

// An attribute's spells, found by entity.
struct AttributeIndex {
  std::shared_ptr<const SpellTable> table;
  absl::flat_hash_map<Value, boost::container::small_vector<std::uint32_t, 2>> rows;

  explicit AttributeIndex(std::shared_ptr<const SpellTable> spells) : table(std::move(spells)) {
    for (std::uint32_t row = 0; row < table->spells.size(); ++row) {
      rows[table->arguments(row).front()].push_back(row);
    }
  }

  // The last spell that has begun, or else the first that will.
  [[nodiscard]] std::optional<std::uint32_t> nearest(Entity entity, EventId last) const {
    const auto found = rows.find(Value{entity});
    if (found == rows.end()) {
      return std::nullopt;
    }
    const auto later =
        std::ranges::upper_bound(found->second, last, {}, [&](std::uint32_t row) { return table->spells[row].start; });
    return later == found->second.begin() ? *later : *(later - 1);
  }
};

}  // namespace

struct Facts::Data {
  const History* history;
  const Setting* setting;
  StoredPast past;
  FactId name;
  std::recursive_mutex mutex;
  std::map<FactId, std::shared_ptr<const SpellTable>> stored;
  std::map<FactId, std::pair<FactRequest, std::shared_ptr<const SpellTable>>> traced;
  std::map<FactId, AttributeIndex> attributes;

  [[nodiscard]] SpellTable read_stored(FactId fact) const {
    try {
      return spells_from(history->catalog()[fact], history->changes(fact));
    } catch (const Damage&) {
      if (setting == nullptr) {
        throw;
      }
      return setting->Setting::trace({.fact = fact}, past);  // They were only a cache of the fold.
    }
  }

  // Patterns that are run in turn tend to ask the same of a fact, so its last answer is kept unless it is huge.
  std::shared_ptr<const SpellTable> trace(const FactRequest& request) {
    constexpr std::size_t most_kept_spells = 1'000'000;
    if (const std::scoped_lock lock{mutex}; traced.contains(request.fact)) {
      const auto& [asked, table] = traced.at(request.fact);
      if (asked.arguments == request.arguments && asked.first == request.first && asked.last == request.last) {
        return table;
      }
    }
    auto table = std::make_shared<const SpellTable>(setting->trace(request, past));
    if (table->spells.size() <= most_kept_spells) {
      const std::scoped_lock lock{mutex};
      traced.insert_or_assign(request.fact, std::pair{request, table});
    }
    return table;
  }

  const AttributeIndex& index(const Facts& facts, FactId attribute) {
    const std::scoped_lock lock{mutex};
    const auto found = attributes.find(attribute);
    return found != attributes.end() ? found->second
                                     : attributes.emplace(attribute, facts.spells({.fact = attribute})).first->second;
  }
};

Facts::Facts(const History& history, const Setting* setting)
    : data_(new Data{&history, setting, StoredPast{history, setting == nullptr ? 0 : setting->rules_version()},
                     history.catalog().find_attribute("name")}) {}

Facts::~Facts() = default;

const History& Facts::history() const { return *data_->history; }
const Setting* Facts::setting() const { return data_->setting; }
const Past& Facts::past() const { return data_->past; }

std::shared_ptr<const SpellTable> Facts::spells(const FactRequest& request) const {
  if (const Fact& fact = catalog()[request.fact]; fact.on_demand) {
    if (setting() == nullptr) {
      throw Error{fmt::format("'{}' needs the setting '{}', which this program lacks", fact.name,
                              history().manifest().setting)};
    }
    return data_->trace(request);
  }
  const std::scoped_lock lock{data_->mutex};
  std::shared_ptr<const SpellTable>& table = data_->stored[request.fact];
  if (!table) {
    table = std::make_shared<const SpellTable>(data_->read_stored(request.fact));
  }
  return table;
}

Value Facts::attribute(Entity entity, FactId attribute, Moment moment) const {
  if (!attribute) {
    return {};
  }
  const AttributeIndex& index = data_->index(*this, attribute);
  const auto row = index.nearest(entity, moment.last);
  if (!row || !index.table->spells[*row].holds_after(moment.last)) {
    return {};
  }
  const Value value = index.table->arguments(*row).back();
  if (catalog()[attribute].shape == FactShape::age && value.type() == Type::date) {
    return Value::of_number(whole_years_between(value.date(), moment.time.date));
  }
  return value;
}

Value Facts::attribute(Entity entity, std::string_view name, Moment moment) const {
  return attribute(entity, catalog().find_attribute(name), moment);
}

std::string Facts::name(Entity entity, Moment moment) const {
  if (data_->name) {
    const AttributeIndex& index = data_->index(*this, data_->name);
    if (const auto row = index.nearest(entity, moment.last)) {
      return to_string(index.table->arguments(*row).back(), catalog(), history().symbols());
    }
  }
  return to_string(entity, catalog());
}

}  // namespace hearsay
