#include "core/automata/world.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/automata/cast.h"
#include "core/automata/formulas.h"
#include "core/automata/plans.h"
#include "core/automata/sentences.h"
#include "core/automata/warnings.h"

namespace hearsay::automata {
namespace {

/// Gives every entity its copy of each rule that it has or inherits.
class RuleBuilder {
 public:
  RuleBuilder(const syntax::File& file, const Cast& cast) : file_(&file), cast_(&cast), world_(&cast.world()) {
    for (const syntax::Statement& statement : file.statements) {
      ruled_.emplace(statement.target.owner.text, statement.target.property.text);
    }
  }

  void build() {
    for (const syntax::Statement& statement : file_->statements) {
      const std::size_t errors_before = cast_->problems().errors_met();
      for (const Member* entity : cast_->entities(statement.target.owner, nullptr)) {
        // One entity's errors are enough: the others would mostly repeat them.
        if (cast_->problems().errors_met() == errors_before && !overrides(*entity, statement.target)) {
          add(statement, *entity);
        }
      }
    }
    const Writers writers = writers_of(*world_);
    std::set<const syntax::Mind*> faulty;
    for (const auto& [position, agent, mind] : choices_) {
      const std::size_t errors_before = cast_->problems().errors_met();
      if (!faulty.contains(mind)) {
        make_plan(position, *agent, *mind, writers, *cast_);
      }
      if (cast_->problems().errors_met() > errors_before) {
        faulty.insert(mind);
      }
    }
  }

 private:
  struct Choice {
    std::size_t position = 0;
    const Member* agent = nullptr;
    const syntax::Mind* mind = nullptr;
  };

  /// Whether the entity, or a nearer ancestor, has a rule of its own for that property.
  [[nodiscard]] bool overrides(const Member& entity, const syntax::Path& target) const {
    for (const Member* link : entity.lineage) {
      cast_->problems().grow(1, target.owner.offset);
      if (ruled_.contains({link->name(), target.property.text})) {
        return link->name() != target.owner.text;
      }
    }
    return false;
  }

  void add(const syntax::Statement& statement, const Member& entity) {
    const PropertyId target = cast_->property(entity, statement.target.property);
    const Use use = statement.mind ? Use::options : Use::new_value;
    Formula formula = formula_of(statement.value, {&entity, &entity, target, use}, *cast_);
    if (!target) {
      return;
    }
    const Key key = Key::named(world_->name_of(target)).derive(rules_so_far_[target]++);
    Rule& rule = world_->rules.emplace_back(Rule{target, std::move(formula), key});
    if (statement.mind) {
      rule.plan = std::make_unique<Plan>();
      choices_.push_back({world_->rules.size() - 1, &entity, &*statement.mind});
      if (world_->properties[target].initial.type() == Type::list) {
        cast_->problems().error(statement.target.property.offset, "a choice gives one value, but this is a list");
      }
    }
  }

  const syntax::File* file_;
  const Cast* cast_;
  World* world_;
  std::set<std::pair<std::string, std::string>> ruled_;
  std::map<PropertyId, std::uint64_t> rules_so_far_;
  std::vector<Choice> choices_;
};

/// A comment ends only at a line feed, so a lone carriage return would hide the rules after it.
std::string with_plain_line_breaks(std::string_view text) {
  return absl::StrReplaceAll({text.data(), text.size()}, {{"\r\n", "\n"}, {"\r", "\n"}});
}

void build_world(World& world, Problems& problems) {
  const syntax::File file = syntax::parse(problems);
  if (problems.errors_met() > 0) {
    return;  // Whatever a malformed statement declares would look undefined.
  }
  const Cast cast{file, world, problems};
  if (world.beings.size() == 0) {
    problems.error(0, "this world has no entities", "start with one, such as: entity fisherman { catches = 0 }");
  }
  RuleBuilder{file, cast}.build();
  add_sentences(file, cast);
  warn_of_slips(file, cast);
}

}  // namespace

Values World::initial_values() const {
  Values values;
  for (const Property& property : properties) {
    values.add(property.initial);
  }
  return values;
}

std::string World::name_of(PropertyId property) const {
  return fmt::format("{}.{}", beings[properties[property].owner].name, properties[property].name);
}

PropertyId World::property_named(std::string_view name) const {
  std::vector<std::string> names;
  for (const PropertyId property : properties.ids()) {
    if (names.emplace_back(name_of(property)) == name) {
      return property;
    }
  }
  throw unknown_name("property", name, names);
}

CheckedWorld check_world(SourceFile file, Symbols& symbols) {
  auto world = std::make_unique<World>();
  world->file = {std::move(file.name), with_plain_line_breaks(file.text)};
  world->symbols = &symbols;
  Problems problems{world->source()};
  try {
    build_world(*world, problems);
  } catch (const Error& refusal) {
    std::vector<Problem> all = problems.sorted();
    all.push_back({Severity::error, refusal});
    return {nullptr, std::move(all)};
  }
  return {problems.errors_met() == 0 ? std::move(world) : nullptr, problems.sorted()};
}

std::unique_ptr<World> load_world(SourceFile file, Symbols& symbols) {
  CheckedWorld checked = check_world(std::move(file), symbols);
  if (checked.world) {
    return std::move(checked.world);
  }
  std::erase_if(checked.problems, [](const Problem& problem) { return problem.severity != Severity::error; });
  if (checked.problems.size() == 1) {
    throw Error{checked.problems.front().report};
  }
  std::string all = fmt::format("this world has {} errors", checked.problems.size());
  for (const Problem& problem : checked.problems) {
    all += fmt::format("\n{}", problem.report.what());
  }
  throw Error{all};
}

}  // namespace hearsay::automata
