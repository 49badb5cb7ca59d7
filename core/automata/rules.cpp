#include "core/automata/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/automata/interpreter.h"
#include "core/log/notation.h"

namespace hearsay::automata {
namespace {

constexpr std::int64_t default_steps = 100;

Type type_of_member(const Node& item) {
  if (item.is_text()) {
    return Type::text;
  }
  return item.is_truth() ? Type::truth : Type::number;
}

Value value_in(const Node& node, Type type, World& world) {
  if (type == Type::list) {
    std::vector<Value> members;
    for (const Node& item : node.items()) {
      members.push_back(value_in(item, type_of_member(item), world));
    }
    if (members.size() > World::list_length_limit) {
      throw node.error(fmt::format("may have at most {} members", with_commas(World::list_length_limit)));
    }
    return world.lists.intern(members);
  }
  if (type == Type::text) {
    return world.symbols->intern(node.text());
  }
  return type == Type::truth ? Value::of_truth(node.truth()) : Value::of_number(node.number());
}

std::optional<Node> setting_for(const Property& property, const Content& content, const World& world) {
  const std::optional<Node> entity = content.root().find(world.beings[property.owner].name);
  return entity ? entity->find(property.name) : std::nullopt;
}

/// Each file as content of its own. Merging would hide a value that is given again.
std::vector<Content> unmerged(const Content& content) {
  std::vector<Content> parts;
  for (SourceFile& file : content.files("")) {
    parts.emplace_back(std::vector{std::move(file)});
  }
  return parts;
}

/// Every value that `--set entity.property=VALUE` or a pack has given it, in order.
std::vector<Value> imposed_on(const Property& property, const std::vector<Content>& parts, World& world) {
  std::vector<Value> values;
  for (const Content& part : parts) {
    if (const std::optional<Node> node = setting_for(property, part, world)) {
      values.push_back(value_in(*node, property.initial.type(), world));
    }
  }
  return values;
}

std::uint64_t budget_in(const Content& content) {
  return static_cast<std::uint64_t>(content["search"]["budget"].number(1, 1e15));
}

}  // namespace

/// Evaluates rules in the real world, noting what each reads.
class WorldRules::Reality final : public Interpreter {
 public:
  Reality(World& world, const Values& values) : Interpreter(world), values_(&values) {}

  Value follow(const Rule& rule, const Recorder& log) {
    rule_ = &rule;
    log_ = &log;
    dice_.reset();
    reads_.clear();
    return apply(rule);
  }
  /// By the last rule, in order, with any repeats.
  [[nodiscard]] const std::vector<PropertyId>& reads() const { return reads_; }

  Value read(std::uint32_t key) override { return (*values_)[reads_.emplace_back(PropertyId{key})]; }

 private:
  bool chance(double probability) override { return dice().chance(probability); }
  std::size_t one_of(std::size_t count) override { return dice().below(count); }
  Dice& dice() { return dice_ ? *dice_ : dice_.emplace(log_->dice(rule_->key, "rule")); }

  const Values* values_;
  const Rule* rule_ = nullptr;
  const Recorder* log_ = nullptr;
  std::optional<Dice> dice_;
  std::vector<PropertyId> reads_;
};

SourceFile world_file_in(const Content& content) {
  std::vector<SourceFile> files = content.files(".world");
  if (files.empty()) {
    throw Error{"there is no world to run", "give its file, as in --setting crabs.world"};
  }
  return std::move(files.back());
}

std::string change_kind_of(const std::string& property) { return property + "_change"; }
std::string decision_kind_of(const std::string& property) { return property + "_decision"; }

WorldRules::WorldRules(const Content& content, const WorldState& state, Recorder& log)
    : state_(&state),
      world_(load_world(world_file_in(content), log.symbols())),
      lookahead_(*world_, budget_in(content)),
      values_(world_->initial_values()),
      reality_(std::make_unique<Reality>(*world_, values_)),
      up_(log.symbols().intern("up")),
      down_(log.symbols().intern("down")) {
  const std::vector<Content> parts = unmerged(content);
  for (const Property& property : world_->properties) {
    const bool is_set = setting_for(property, content, *world_).has_value();
    entries_.add({.name = log.symbols().intern(property.name),
                  .change = log.catalog().find_kind(change_kind_of(property.name)),
                  .decision = log.catalog().find_kind(decision_kind_of(property.name)),
                  .imposed = is_set ? imposed_on(property, parts, *world_) : std::vector<Value>{}});
  }
  for (std::size_t position = 0; position < world_->rules.size(); ++position) {
    entries_[world_->rules[position].target].last_writer = position;
  }
}

WorldRules::~WorldRules() = default;

std::optional<Time> WorldRules::next_timestep(std::optional<Time> last) {
  return Time::at_step(last ? last->step + 1 : 0);
}

Time WorldRules::default_end() const { return Time::at_step(default_steps); }

std::uint64_t WorldRules::evaluations() const { return reality_->evaluations() + lookahead_.evaluations(); }

void WorldRules::run(Recorder& log) {
  if (cached_after_ != log.last()) {
    catch_up(log);
  }
  const std::size_t rules = log.now().step == 0 ? 0 : world_->rules.size();
  for (std::size_t position = 0; position < rules; ++position) {
    try {
      world_->rules[position].plan ? decide(position, log) : follow(position, log);
    } catch (const Error& error) {
      const Rule& rule = world_->rules[position];
      throw Error{fmt::format("{} (at step {}, {} {})", error.message(), log.now().step,
                              rule.plan ? "while choosing" : "for", world_->name_of(rule.target)),
                  error.hint(), error.place()};
    }
  }
  cached_after_ = log.last();
}

// Reads the state into the cache, and records whatever the file and the settings have that the log lacks.
void WorldRules::catch_up(Recorder& log) {
  introduce_beings(log);
  for (const PropertyId property : world_->properties.ids()) {
    introduce(property, log);
  }
}

void WorldRules::introduce_beings(Recorder& log) {
  Symbols& symbols = log.symbols();
  std::map<Symbol, ThingId> by_label;
  for (const ThingId thing : state_->things().ids()) {
    by_label[state_->things()[thing].label] = thing;
  }
  Table<BeingId, ThingId> things;
  for (const Being& being : world_->beings) {
    const auto [place, is_new] = by_label.try_emplace(symbols.intern(being.name), state_->things().next_id());
    things.add(place->second);
    if (is_new) {
      Appearance appearance{place->second, place->first, symbols.intern(syntax::spoken(being.name)), {}};
      for (const std::string& ancestor : being.ancestors) {
        appearance.types.push_back(symbols.intern(ancestor));
      }
      log.record(appearance);
    }
  }
  for (const PropertyId property : world_->properties.ids()) {
    entries_[property].owner = things[world_->properties[property].owner];
  }
}

void WorldRules::introduce(PropertyId property, Recorder& log) {
  const Entry& entry = entries_[property];
  const Value initial = world_->properties[property].initial;
  const std::map<Symbol, Holding>& holdings = state_->things()[entry.owner].properties;
  if (!holdings.contains(entry.name)) {
    const Change first = change_to(property, initial);
    log.record(Start{first.owner, first.property, first.value, first.members});
  }
  const Holding& held = holdings.at(entry.name);
  note(property, initial.type() == Type::list ? world_->lists.intern(held.members) : held.value, held.event, held.step);

  causes_.clear();
  for (std::size_t next = held.interventions; next < entry.imposed.size(); ++next) {
    record(log.catalog().find_kind(intervention_kind), property, entry.imposed[next], log);
  }
}

void WorldRules::follow(std::size_t position, Recorder& log) {
  const Rule& rule = world_->rules[position];
  const Value value = reality_->follow(rule, log);
  if (value == values_[rule.target]) {
    return;
  }
  causes_.clear();
  for (const PropertyId read : reality_->reads()) {
    causes_.push_back({entries_[read].event, is_news(read, position, log.now().step) ? Role::trigger : Role::enabler});
  }
  record(entries_[rule.target].change, rule.target, value, log);
}

void WorldRules::decide(std::size_t position, Recorder& log) {
  const Rule& rule = world_->rules[position];
  const Entry& entry = entries_[rule.target];
  const auto permit = [&](Value option) { return log.allows(entry.decision, std::array{Value{entry.owner}, option}); };
  const Deliberation thought = lookahead_.choose(rule, values_, log.dice(rule.key, "foresight"), permit);
  if (thought.choice == values_[rule.target]) {
    return;
  }
  causes_.clear();
  for (const PropertyId read : thought.consulted) {
    Role role = std::ranges::binary_search(rule.formula.reads, read) ? Role::enabler : Role::evidence;
    if (std::ranges::binary_search(rule.plan->objective.reads, read)) {
      role = Role::motive;
    } else if (is_news(read, position, log.now().step)) {
      role = Role::trigger;
    }
    causes_.push_back({entries_[read].event, role});
  }
  record(entry.decision, rule.target, thought.choice, log, thought.gain);
}

// Records a change that has `causes_` as its causes. A decision's last field is its gain.
void WorldRules::record(KindId kind, PropertyId property, Value value, Recorder& log, std::optional<double> gain) {
  std::ranges::sort(causes_, {}, &Cause::event);
  causes_.erase(std::unique(causes_.begin(), causes_.end()), causes_.end());
  const std::size_t field_count = log.catalog()[kind].fields.size();
  cells_.reset(field_count);
  encode(change_to(property, value), cells_, log.symbols());
  if (gain) {
    cells_.set(field_count - 1, Value::of_number(*gain));
  }
  note(property, value, log.record(kind, cells_.view(), causes_), log.now().step);
}

// Whether the property has changed since the rule at `position` last ran. A first value is no change.
bool WorldRules::is_news(PropertyId property, std::size_t position, std::int64_t step) const {
  const Entry& entry = entries_[property];
  return entry.step == step || (entry.step == step - 1 && entry.step > 0 && entry.last_writer > position);
}

Change WorldRules::change_to(PropertyId property, Value value) const {
  const Value previous = values_[property];
  Change change{entries_[property].owner,      entries_[property].name,
                as_logged(property, value),    {},
                as_logged(property, previous), {}};
  if (value.type() == Type::list) {
    change.members.assign(world_->lists[value]);
  } else if (value.is_number() && value != previous) {
    change.direction = value.number() > previous.number() ? up_ : down_;
  }
  return change;
}

Value WorldRules::as_logged(PropertyId property, Value value) const {
  if (value.type() != Type::list) {
    return value;
  }
  const Catalog no_entities;
  Symbols& symbols = *world_->symbols;
  std::string text = "[";
  std::string_view separator;
  for (const Value member : world_->lists[value]) {
    text.append(std::exchange(separator, ", ")).append(to_string(member, no_entities, symbols));
    if (text.size() >= World::list_text_limit) {
      throw Error{fmt::format("the list '{}' takes more than {} bytes to write out", world_->name_of(property),
                              with_commas(World::list_text_limit))};
    }
  }
  const std::size_t known = symbols.size();
  const Symbol spelled = symbols.intern(text += ']');
  world_->list_text_bytes += symbols.size() > known ? text.size() : 0;
  return spelled;
}

void WorldRules::note(PropertyId property, Value value, EventId event, std::int64_t step) {
  values_[property] = value;
  entries_[property].event = event;
  entries_[property].step = step;
}

}  // namespace hearsay::automata
