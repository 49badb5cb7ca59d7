#include <fmt/format.h>

#include "query/bind/binder.h"

namespace hearsay::sift {
namespace {

Wording wording_named(const Script& script, const std::optional<Name>& style) {
  if (!style) {
    return Wording::plain;
  }
  const std::vector<std::string> styles{"they", "them", "their", "a"};
  const auto found = std::ranges::find(styles, style->text);
  if (found == styles.end()) {
    throw unknown_name("wording", style->text, styles, Excerpt{&script, style->offset}.place());
  }
  return static_cast<Wording>(found - styles.begin() + 1);
}

/// An expression as written, less its question marks.
std::string as_title(const Script& script, const Tree& tree) {
  std::string title = Excerpt{&script, tree.begin, tree.end}.brief();
  std::erase(title, '?');
  return title;
}

std::string label_of(const Script& script, const Item& notable) {
  if (notable.alias) {
    const std::string& words = notable.alias->text;
    return words.find("{}") == std::string::npos ? words + " {}" : words;
  }
  const Tree& value = notable.value;
  const Tree& plain = value.form == Form::extension && !is_aggregate(value) ? value.operands[1] : value;
  std::string label = plain.form == Form::member
                          ? fmt::format("{}'s {} {{}}", as_title(script, plain.operands[0]), plain.text)
                          : as_title(script, plain) + (plain.form == Form::variable ? " {}" : " = {}");
  std::ranges::replace(label, '_', ' ');
  return label;
}

bool has_total(const Tree& tree) {
  return is_aggregate(tree) ? tree.number < 0 : std::ranges::any_of(tree.operands, has_total);
}

/// A test that two slots are equal which, unlike an `EqualAtom`, binds neither.
expr::Code equality(Slot left, Slot right) {
  using Step = expr::Code::Step;
  return {{{.step = Step::operation, .form = Form::equal, .first = 1, .count = 2},
           {.step = Step::slot, .key = index_of(left)},
           {.step = Step::slot, .key = index_of(right)}}};
}

bool is_surprise(const Item& key) { return key.value.form == Form::name && key.value.text == "surprise"; }

}  // namespace

void Binder::remark(const Story& story, Site& site) {
  for (const Item& notable : story.notable) {
    program_->notables.push_back({formula(notable.value, {}, site), label_of(*site.script, notable)});
  }
  if (story.tell.empty()) {
    return;
  }
  Telling telling;
  if (site.is_optional) {
    telling.guard = fresh();
    add(EqualAtom{telling.guard, constant(Value::of_truth(true))}, site);
  }
  for (const Phrase& phrase : story.tell) {
    telling.parts.push_back({phrase.words,
                             phrase.value ? std::optional{formula(*phrase.value, {}, site)} : std::nullopt,
                             wording_named(*site.script, phrase.style),
                             phrase.facet ? std::optional{formula(*phrase.facet, {}, site)} : std::nullopt});
  }
  program_->tellings.push_back(std::move(telling));
}

Binder::Site Binder::top_site(const Script& script, Tally* tally, Slots& witnesses) {
  return {
      .script = &script, .body = &program_->body, .tally = tally, .witnesses = tally == nullptr ? &witnesses : nullptr};
}

void Binder::bind_find(const Script& script, Entity about) {
  const Find& find = *script.find;
  const auto totals = [](const Item& item) { return has_total(item.value); };
  const bool has_totals = std::ranges::any_of(find.columns, totals) || std::ranges::any_of(find.order, totals);
  Tally tally;
  Slots witnesses;
  Site site = top_site(script, has_totals ? &tally : nullptr, witnesses);
  site.tells = !has_totals && find.story.tell.empty();
  lower(find.story.clauses, site);
  bind_columns(find, site);
  bind_order(find, site);
  remark(find.story, site);
  if (const auto surprise = std::ranges::find_if(find.order, is_surprise); surprise == find.order.end()) {
    program_->notables.clear();
  } else if (program_->notables.empty()) {
    throw site.error(surprise->value.begin, "nothing here is 'notable', so no row is more surprising than another",
                     "Before 'order by', say what may be rare, as in 'notable ?p.age'.");
  }
  // A total counts its matches, and nothing else may add to them.
  program_->distinguishing |= tally.counted;
  program_->limit = find.limit;
  program_->wish = script.wish;
  finish(witnesses, about, site);
}

void Binder::bind_columns(const Find& find, Site& site) {
  Scope aliases;
  for (const Item& item : find.columns) {
    const Tree& tree = item.value;
    Column column{item.alias ? item.alias->text : as_title(*site.script, tree)};
    if (std::ranges::count(program_->columns, column.name, &Column::name) > 0) {
      throw site.error(item.alias ? item.alias->offset : tree.begin,
                       fmt::format("there are two columns named ?{}", column.name));
    }
    site.clause = {site.script, tree.begin, tree.end};
    site.has_totals = has_total(tree);
    if (site.has_totals) {
      column.of_totals = formula(tree, {}, site);
      column.slot = column.of_totals->result;
      whole_group_.add(column.slot);
    } else {
      column.slot = value(tree, {}, site).slot;
      program_->wanted.add(column.slot);
      program_->distinguishing.add(column.slot);
    }
    if (item.alias) {
      aliases[column.name] = {column.slot, inference_.sort_of(*site.script, tree, site.scope)};
    }
    program_->columns.push_back(std::move(column));
  }
  aliases.merge(site.scope);
  site.scope = std::move(aliases);
  site.has_totals = true;
}

void Binder::bind_order(const Find& find, Site& site) {
  for (const Item& item : find.order) {
    SortKey key{.is_descending = item.is_descending.value_or(is_surprise(item))};
    if (!is_surprise(item)) {
      key.value = formula(item.value, {}, site);
      key.is_of_totals = !(key.value->inputs & whole_group_).empty();
    }
    program_->order.push_back(std::move(key));
  }
  site.has_totals = false;
}

void Binder::bind_by_name(const Declaration& declaration, Entity about) {
  Slots witnesses;
  Site site = top_site(*declaration.script, nullptr, witnesses);
  site.clause = {declaration.script, declaration.name.offset, declaration.name.offset + declaration.name.text.size()};
  site.tells = true;
  const std::vector<Slot> parameters = fresh_parameters(declaration);
  if (declaration.is_fact) {
    apply({.declaration = &declaration}, parameters, {}, Slot::none, site);
  } else {
    write_out_as_given(declaration, parameters, {}, site);
  }
  for (std::size_t n = 0; n < parameters.size(); ++n) {
    program_->columns.push_back({declaration.parameters[n].text, parameters[n]});
  }
  program_->distinguishing = Slots{parameters};
  program_->symmetries = declaration.symmetries;
  if (!program_->notables.empty()) {
    program_->order.push_back({.is_descending = true});
  }
  program_->wanted.add_all(parameters);
  finish(witnesses, about, site);
}

void Binder::keep_about(Entity about, const Slots& witnesses, Site& site) {
  Slots bound;
  Slots events;
  std::vector<Body> ways;
  const auto mentions = [&](Slot event, std::vector<KindId> kinds) {
    Site way{.body = &ways.emplace_back(), .clause = site.clause};
    add(EventAtom{event, std::move(kinds), {{{Selector::Part::any_entity}, constant(about), true}}, {}, true}, way);
    events.add(event);
  };
  for (const Atom& atom : program_->body) {
    bound |= atom.binds;
    if (const auto* event = atom.as<EventAtom>(); event != nullptr && !event->only_reads && !events.has(event->event)) {
      mentions(event->event, event->kinds);
    }
  }
  for (const Slot slot : bound - events) {
    if (!(*program_)[slot].name.empty() || program_->distinguishing.has(slot)) {
      Site way{.body = &*ways.emplace(ways.begin()), .clause = site.clause};
      add(ComputeAtom{equality(slot, constant(about))}, way);
    }
    if (!(*program_)[slot].name.empty() && witnesses.has(slot)) {
      mentions(slot, names_.all_kinds());
    }
  }
  if (ways.empty()) {
    add(EqualAtom{constant(about), constant(Value::of_truth(false))}, site);
  } else {
    add(ChoiceAtom{}, site).groups = std::move(ways);
  }
}

void Binder::finish(const Slots& witnesses, Entity about, Site& site) {
  if (program_->totals.empty()) {
    for (const SortKey& key : program_->order) {
      program_->distinguishing |= key.value ? key.value->inputs : Slots{};
    }
    for (const Notable& notable : program_->notables) {
      program_->distinguishing |= notable.value.inputs;
    }
  }
  for (const Slot slot : program_->distinguishing) {
    (*program_)[slot].is_kept = true;
  }
  program_->witnesses.assign(witnesses.begin(), witnesses.end());
  wire(program_->body, {}, program_->wanted, *program_, effort_);
  if (about) {
    keep_about(about, witnesses, site);
    program_->body.back().clauses.clear();
    wire(program_->body, {}, program_->wanted, *program_, effort_);
  }
}

}  // namespace hearsay::sift
