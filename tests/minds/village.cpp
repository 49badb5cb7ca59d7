#include "tests/minds/village.h"

#include "core/minds/perception.h"

namespace hearsay::minds::testing {
namespace {

constexpr std::array<std::string_view, 1> village_endings{"death"};

constexpr std::string_view village_content = R"(
[knowledge.facets]
hair_length = { salience = 1, frailty = 0.5, drifts = { long = { medium = 1 }, medium = { long = 1, short = 1 } } }
hair_color = { salience = 1, frailty = 0.5, drifts = { brown = { black = 3, red = 1 } } }
scar = { salience = 0.2, frailty = 0.5 }
home = { salience = 0.5, frailty = 0.5, inverse = "residents" }
whereabouts = { salience = 0.1, frailty = 0, fleeting = true }

[knowledge.lies.spite]
scar = ["yes"]

[kinds]
deed = { importance = 0.1 }
punches = { importance = 0.5, tags = ["harm"] }
shoots = { importance = 1.0, tags = ["harm"] }
death = { importance = 0.9 }
affair = { importance = 0.8, tags = ["secret"] }
)";

Content content_with(const std::string& settings) {
  std::vector<SourceFile> files = minds_files();
  files.push_back({"village.toml", std::string{village_content}});
  files.push_back({"settings.toml", settings});
  return Content{std::move(files)};
}

Catalog village_catalog(const Content& content) {
  Catalog catalog;
  catalog.add_entity_type("villager", villagers);
  catalog.add_entity_type("place", places);
  const KindId deed = catalog.add_kind(
      {.name = "deed",
       .fields = {parameter<Entity>("person"), parameter<Entity>("target"), parameter<Entity>("place")}});
  for (const char* name :
       {"leaves_home", "enters", "beats_at_poker", "orders", "mocks", "ignores", "confronts", "moves_away", "shoves",
        "punches", "hits_with_bottle", "shoots", "screams", "death", "affair"}) {
    catalog.extend_kind(deed, name);
  }
  declare(catalog, villagers);
  annotate(catalog, content);
  return catalog;
}

}  // namespace

Village::Village(std::uint32_t population, const std::string& settings)
    : content_(content_with(settings)),
      catalog_(village_catalog(content_)),
      lore_(content_, std::vector<std::string>{"hair_length", "hair_color", "scar", "home", "whereabouts"}, symbols_),
      log(catalog_, symbols_, 1, [this](const Event& event) {
        events.emplace_back(event);
        fold_.apply(event);
      }) {
  content_.reject_unread();
  minds.fold_into(fold_, catalog_, village_endings);
  scene.fold_into(fold_, catalog_, minds, villagers);
  log.start_timestep({Date::of(1900), 0});
  awaken(wits);
  for (std::uint32_t number = 1; number <= population; ++number) {
    Portrait& truth = truths[everyone.emplace_back(villager(number))];
    truth.set(hair_length, word("long"));
    truth.set(hair_color, word("brown"));
    truth.set(scar, word("no"));
    truth.set(home, place(number));
    reflect(wits, villager(number));
  }
}

void Village::pass_days(int days) { log.start_timestep({log.today().plus_days(days), log.now().step + 1}); }

EventId Village::act(std::string_view deed, Entity actor, Entity target, Entity where, std::vector<Cause> causes) {
  return log.record(catalog_.find_kind(deed), std::array<Value, 3>{actor, target, where}, causes);
}

void Village::publish() {
  std::vector<Tidings> tidings;
  Newsdesk{wits}.publish(wits, scene, {}, tidings);
}

Value Village::belief(Entity owner, Entity subject, Facet facet) const {
  const Belief* held = minds[owner].belief(subject, facet);
  return held == nullptr ? Value{} : held->value;
}

std::vector<OwnedEvent> Village::all(std::string_view kind) const {
  std::vector<OwnedEvent> found;
  std::ranges::copy_if(events, std::back_inserter(found),
                       [id = catalog_.find_kind(kind)](const OwnedEvent& event) { return event.kind == id; });
  return found;
}

SpellTable Village::spells(std::string_view fact, std::vector<Value> arguments, EventId first, EventId last) const {
  return trace({catalog_.find_fact(fact), std::move(arguments), first, last}, *this, village_endings).value();
}

Temperament Village::temperament(Entity person) const {
  return temperaments.contains(person) ? temperaments.at(person) : Temperament{};
}

double Village::regard(Entity person, Entity other) const {
  return regards.contains({person, other}) ? regards.at({person, other}) : 0;
}

Pretext Village::pretext(Entity speaker, Entity /*listener*/, Dice& /*dice*/) const {
  return pretexts.contains(speaker) ? pretexts.at(speaker) : Pretext{};
}

std::vector<Entity> Village::onlookers(const Happening& /*happening*/, bool is_secret, Dice& /*dice*/) const {
  return is_secret ? std::vector<Entity>{} : bystanders;
}

void Village::replay(const Fold& fold, EventId after, EventId last) const {
  for (std::size_t index = after.number; index < std::min<std::size_t>(last.number, events.size()); ++index) {
    fold.apply(events[index].view());
  }
}

}  // namespace hearsay::minds::testing
