#include "tests/curate/family.h"

#include "core/log/content.h"
#include "core/log/dice.h"
#include "store/writer.h"

namespace hearsay::test {
namespace {

constexpr EntityType family_person{1};
constexpr EntityType family_shop{2};

constexpr std::string_view family_content = R"(
views = {population = "resident", parent = "parent", spouse = "married", tree_blood = "parent"}
[kinds]
arrival = {importance = 0.7, sentence = "{person} came to town[ as {trade:a}]."}
birth = {importance = 0.9, sentence = "{person} was born to {mother} and {father}."}
marriage = {importance = 0.9, sentence = "{spouses} married."}
divorce = {importance = 0.9, sentence = "{spouses} divorced."}
founding = {importance = 0.8, sentence = "{founder} opened {shop}, {shop.type:a}, with {founder:their} savings."}
succession = {importance = 0.7, sentence = "{heir} took over {shop} from {elder}."}
closure = {importance = 0.7, sentence = "The doors of {shop} closed."}
chat = {importance = 0.05, tags = ["routine"], sentence = "{actor} chatted with {target}."}
insult = {importance = 0.4, tags = [], sentence = "{actor} insulted {target}."}
gossip = {importance = 0.3, sentence = "{actor} told {target} that {news}."}
statement = {importance = 0.05, tags = ["routine"], sentence = "{speaker} said that {subject}'s {claims}."}
lie = {importance = 0.4, tags = [], sentence = "{speaker} lied that {subject}'s {claims}."}
[kinds.death]
importance = 1
sentence = "{person} died."
when.manner.old_age = "{person} died of {manner}."
[facts]
resident.sentence = "{person} lives in town"
married.sentence = "{a} is married to {b}"
parent.sentence = "{parent} is a parent of {child}"
)";

Field field_of(std::string name, Type type = Type::entity, bool is_list = false, bool is_grouped = false) {
  return {.name = std::move(name), .types = Types::only(type), .is_list = is_list, .is_grouped = is_grouped};
}

Catalog family_catalog(const std::string& overlay) {
  Catalog catalog;
  catalog.add_entity_type("person", family_person);
  catalog.add_entity_type("shop", family_shop);
  catalog.add_kind({.name = "arrival", .fields = {field_of("person"), field_of("trade", Type::text)}});
  catalog.add_kind({.name = "birth", .fields = {field_of("person"), field_of("mother"), field_of("father")}});
  catalog.add_kind({.name = "death", .fields = {field_of("person"), field_of("manner", Type::text)}});
  catalog.add_kind({.name = "marriage", .fields = {field_of("spouses", Type::entity, true)}});
  catalog.add_kind({.name = "divorce", .fields = {field_of("spouses", Type::entity, true)}});
  catalog.add_kind(
      {.name = "founding", .fields = {field_of("shop"), field_of("founder"), field_of("sign", Type::text)}});
  catalog.add_kind({.name = "succession", .fields = {field_of("shop"), field_of("elder"), field_of("heir")}});
  catalog.add_kind({.name = "closure", .fields = {field_of("shop")}});
  catalog.add_kind({.name = "house_fire", .fields = {field_of("shop"), field_of("loss", Type::number)}});
  const KindId chat = catalog.add_kind({.name = "chat", .fields = {field_of("actor"), field_of("target")}});
  catalog.extend_kind(chat, "insult");
  catalog.extend_kind(chat, "gossip", {field_of("news", Type::event)});
  catalog.extend_kind(
      catalog.add_kind(
          {.name = "statement",
           .fields = {field_of("speaker"), field_of("subject"), field_of("facet", Type::text, true, true),
                      field_of("value", Type::text, true, true), field_of("source", Type::event, true, true)}}),
      "lie");
  catalog.add_fact({"resident", FactShape::relation, {field_of("person")}});
  catalog.add_fact({"open", FactShape::relation, {field_of("shop")}});
  catalog.add_fact({"married", FactShape::relation, {field_of("a"), field_of("b")}});
  catalog.add_fact({"parent", FactShape::relation, {field_of("parent"), field_of("child")}});
  catalog.add_fact({"age", FactShape::age, {field_of("of"), field_of("age", Type::number)}});
  for (const char* name : {"name", "short_name", "sex", "type"}) {
    catalog.add_fact({name, FactShape::attribute, {field_of("of"), field_of(name, Type::text)}});
  }
  for (const char* name : {"origin", "x", "y", "width", "height"}) {
    catalog.add_fact({name, FactShape::attribute, {field_of("of"), field_of(name, Type::number)}});
  }
  annotate(catalog, Content{{{"family.toml", std::string{family_content}}, {"overlay.toml", overlay}}});
  return catalog;
}

}  // namespace

class Family::Scribe {
 public:
  Scribe(Family& family, const Options& options)
      : family_(&family),
        options_(&options),
        writer_(Writer::create(
            family.scratch_ / "family",
            {{"family", 1, 7}, family_catalog(options.content), {}, Time::end_of(Date::of(1940, 12, 31))},
            Writer::Publish::at_once, {.segment_events = 8})),
        ledger_(writer_.catalog()) {
    ledger_.keep_stored(writer_.catalog());
  }

  void write() {
    write_beginnings();
    write_quarrel();
    write_endings();
    hand_over_facts();
    writer_.finish(now_, true);
  }

 private:
  void write_beginnings() {
    on(1900, 3, 1).arrive("Ada", "Ada Lee", "female", 1878, "engineer");
    arrive("Ben", "Ben Hale", "male", 1875);
    on(1901, 6, 8).marry("Ada", "Ben");
    on(1901, 9, 2).found_bakery();
    on(1902, 4, 5).bear("Clara", "female", "Ada", "Ben");
    on(1904, 7, 9).bear("Dan", "male", "Ada", "Ben");
    on(1924, 1, 1).arrive("Eli", "Eli Roth", "male", 1900);
    arrive("Gwen", "Gwen Park", "female", 1905);
    arrive("Iris", "Iris Vane", "female", 1906);
    on(1925, 5, 5).marry("Clara", "Eli");
    on(1926, 8, 1).bear("Fay", "female", "Clara", "Eli");
    on(1927, 2, 2).marry("Dan", "Gwen");
    on(1928, 3, 3).bear("Hal", "male", "Gwen", "Dan");
  }

  void write_quarrel() {
    const EventId lie =
        on(1929, 1, 4)
            .record("lie", "lie", {{who("Iris")}, {who("Gwen")}, {text("hair_color")}, {text("green")}, {Value{}}});
    const EventId said = record("said", "statement",
                                {{who("Eli")},
                                 {who("Gwen")},
                                 {text("home"), text("hair_color")},
                                 {text("a barn"), text("green")},
                                 {Value{}, lie}},
                                {evidence(lie)});
    record("repeated", "statement",
           {{who("Clara")},
            {who("Gwen")},
            {text("hair_color"), text("home")},
            {text("green"), text("a barn")},
            {said, said}},
           {evidence(said)});
    EventId last = on(1929, 2, 1).record("insult", "insult", {{who("Dan")}, {who("Gwen")}}, {motive(lie)});
    for (int chat = 0; chat < 9; ++chat) {
      last = on(1929, 3, chat + 1).record("last chat", "chat", {{who("Gwen")}, {who("Dan")}}, {trigger(last)});
    }
    std::vector<Cause> grudges{trigger(last), motive(family_->event("insult")),
                               enabler(family_->event("Dan marries Gwen"))};
    for (int chat = 0; chat < 6; ++chat) {
      grudges.push_back(motive(record("aside", "chat", {{who("Gwen")}, {who("Iris")}})));
    }
    const EventId divorce = on(1929, 11, 20).record("divorce", "divorce", {{who("Gwen"), who("Dan")}}, grudges);
    part("Dan", "Gwen");
    record("gossip", "gossip", {{who("Iris")}, {who("Eli")}, {divorce}}, {evidence(divorce)});
  }

  void write_endings() {
    const EventId death = on(1930, 10, 10).record("Ben dies", "death", {{who("Ben")}, {text("old_age")}});
    set("age", "Ben", Value::of_number(55));
    ledger_.end(fact("resident"), {who("Ben")});
    part("Ada", "Ben");
    const EventId handover =
        record("succession", "succession", {{who("Bakery")}, {who("Ben")}, {who("Dan")}},
               {trigger(death), enabler(family_->event("founding")), motive(family_->event("Dan is born"))});
    if (options_->dan_remarries) {
      on(1932, 6, 6).marry("Dan", "Iris");
      on(1933, 7, 7).bear("Jon", "male", "Iris", "Dan");
      const EventId fire = on(1935, 1, 2).record("fire", "house_fire", {{who("Bakery")}, {Value::of_number(-2.5)}});
      record("closure", "closure", {{who("Bakery")}},
             {trigger(fire), motive(handover), enabler(family_->event("founding"))});
      ledger_.end(fact("open"), {who("Bakery")});
      ledger_.end(fact("x"), {who("Bakery")});
    }
  }

  Scribe& on(int year, int month, int day) {
    if (writer_.segment_is_full()) {
      hand_over_facts();
      writer_.commit(now_);
    }
    now_ = {Date::of(year, month, day), now_.step + 1};
    return *this;
  }

  void hand_over_facts() {
    for (const FactId stored : writer_.catalog().facts().ids()) {
      writer_.append(stored, ledger_.take(stored));
    }
  }

  EventId record(const std::string& label, std::string_view kind_name, const std::vector<std::vector<Value>>& fields,
                 const std::vector<Cause>& causes = {}) {
    const KindId kind = writer_.catalog().find_kind(kind_name);
    Cells cells;
    cells.reset(fields.size());
    for (std::size_t field = 0; field < fields.size(); ++field) {
      writer_.catalog()[kind].fields[field].is_list ? cells.set_list(field, fields[field])
                                                    : cells.set(field, fields[field][0]);
    }
    last_ = last_.next();
    writer_.append(Event{{last_, now_}, kind, cells.view(), causes});
    ledger_.turn_to(last_);
    return family_->events_[label] = last_;
  }

  Value text(std::string_view words) { return writer_.symbols().intern(words); }
  FactId fact(std::string_view name) {
    return writer_.catalog().find_fact(name) ? writer_.catalog().find_fact(name)
                                             : writer_.catalog().find_attribute(name);
  }
  void set(std::string_view attribute, const std::string& name, Value value) {
    ledger_.set(fact(attribute), {who(name)}, value);
  }

  Entity who(const std::string& name) {
    const Entity next{name == "Bakery" ? family_shop : family_person,
                      static_cast<std::uint32_t>(family_->entities_.size() + 1)};
    return family_->entities_.emplace(name, next).first->second;
  }

  [[nodiscard]] std::string full_name(const std::string& name, const std::string& usual) const {
    return options_->full_names.contains(name) ? options_->full_names.at(name) : usual;
  }

  void christen(const std::string& name, const std::string& usual) {
    set("name", name, text(full_name(name, usual)));
    set("origin", name, Value::of_number(static_cast<double>(Key::named(name).bits)));
  }

  void settle(const std::string& name, const std::string& usual, std::string_view sex, Date born) {
    christen(name, usual);
    set("short_name", name, text(name));
    set("sex", name, text(sex));
    set("age", name, born);
    ledger_.begin(fact("resident"), {who(name)});
  }

  void arrive(const std::string& name, const std::string& usual, std::string_view sex, int born,
              std::string_view trade = {}) {
    record(name + " arrives", "arrival", {{who(name)}, {trade.empty() ? Value{} : text(trade)}});
    settle(name, usual, sex, Date::of(born));
  }

  void bear(const std::string& name, std::string_view sex, const std::string& mother, const std::string& father) {
    record(name + " is born", "birth", {{who(name)}, {who(mother)}, {who(father)}}, {enabler(weddings_.at(mother))});
    settle(name, name + " Hale", sex, now_.date);
    ledger_.begin(fact("parent"), {who(mother), who(name)});
    ledger_.begin(fact("parent"), {who(father), who(name)});
  }

  void marry(const std::string& one, const std::string& other) {
    weddings_[one] = weddings_[other] = record(one + " marries " + other, "marriage", {{who(one), who(other)}});
    ledger_.begin(fact("married"), {who(one), who(other)});
    ledger_.begin(fact("married"), {who(other), who(one)});
    if (one == "Ada") {
      christen(one, "Ada Hale");
    }
  }

  void part(const std::string& one, const std::string& other) {
    ledger_.end(fact("married"), {who(one), who(other)});
    ledger_.end(fact("married"), {who(other), who(one)});
  }

  void found_bakery() {
    record("founding", "founding", {{who("Bakery")}, {who("Ben")}, {text(full_name("Bakery", "Bread"))}},
           {enabler(family_->event("Ben arrives"))});
    christen("Bakery", "Hale's Bread");
    set("type", "Bakery", text("bake_house"));
    for (const char* measure : {"x", "y", "width", "height"}) {
      set(measure, "Bakery", Value::of_number(2));
    }
    ledger_.begin(fact("open"), {who("Bakery")});
  }

  Family* family_;
  const Options* options_;
  Writer writer_;
  Ledger ledger_;
  Time now_{.step = 0};
  EventId last_;
  std::map<std::string, EventId> weddings_;
};

Family::Family(const Options& options) {
  Scribe{*this, options}.write();
  history_ = History::open(scratch_ / "family");
  facts_.emplace(*history_, nullptr);
  reader_.emplace(*facts_);
}

}  // namespace hearsay::test
