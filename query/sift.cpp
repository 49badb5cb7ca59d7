#include "query/sift.h"

#include <fmt/format.h>

#include "query/bind/binder.h"
#include "query/plan/push_down.h"
#include "query/run/explain.h"
#include "query/run/phrasing.h"

namespace hearsay::sift {

struct Query::Data {
  Data(const Facts& facts, Glossary its_glossary, Options its_options)
      : glossary(std::move(its_glossary)),
        options(std::move(its_options)),
        program(facts.history().symbols()),
        tables(facts, program, options),
        planner(program, tables),
        phrasing(program, tables, options.word_event) {}

  /// After the program has been bound.
  void make_plan() {
    push_down(program, tables.calendar);
    plan = planner.plan(program.body, {}, demand_of(program));
    columns = names_in(program.columns);
  }

  /// Words only the rows from number `first` on, and gives how many there were.
  std::uint64_t run(const std::uint64_t& first, const std::function<bool(const Row&)>& visit) {
    Machine machine{program, tables, planner};
    std::uint64_t number = 0;
    has_run = true;
    const std::uint64_t limit = std::min(program.limit.value_or(UINT64_MAX), options.limit.value_or(UINT64_MAX));
    produce_rows(machine, plan, limit, [&](std::span<const Mark> marks) {
      if (++number < first) {
        return true;
      }
      Row row = phrasing.row(machine, marks);
      row.number = number;
      return visit(row);
    });
    return number;
  }

  Glossary glossary;  // Keeps alive the scripts that the program points into.
  Options options;
  Program program;
  Tables tables;
  Planner planner;
  Phrasing phrasing;
  Plan plan;
  std::vector<std::string> columns;
  bool has_run = false;
};

Query::Query(std::unique_ptr<Data> data) : data_(std::move(data)) { data_->make_plan(); }
Query::Query(Query&&) noexcept = default;
Query& Query::operator=(Query&&) noexcept = default;
Query::~Query() = default;

const std::vector<std::string>& Query::columns() const { return data_->columns; }
const Symbols& Query::symbols() const { return data_->program.symbols; }
bool Query::tells() const { return !data_->program.tellings.empty(); }
bool Query::tells_of(std::size_t column) const { return data_->phrasing.names(data_->program.columns[column].slot); }
std::uint64_t Query::run(const std::function<bool(const Row&)>& visit) { return data_->run(1, visit); }
std::uint64_t Query::count() { return data_->run(UINT64_MAX, {}); }

std::uint64_t Query::run_and_count(const std::function<bool(const Row&)>& visit) {
  std::uint64_t first_wanted = 1;
  return data_->run(first_wanted, [&](const Row& row) {
    first_wanted = visit(row) ? first_wanted : UINT64_MAX;
    return true;
  });
}

Row Query::match(std::uint64_t number) {
  Row found;
  const std::uint64_t rows = data_->run(number == 0 ? UINT64_MAX : number, [&](const Row& row) {
    found = row;
    return false;
  });
  if (found.number == 0) {
    throw Error{fmt::format("there is no match {}", number),
                rows == 0 ? why_empty() : fmt::format("they run from 1 to {}", rows)};
  }
  return found;
}

std::string Query::explain() { return plan_in_words(plan(Wish::explain), "expected"); }
std::string Query::analyze() { return plan_in_words(plan(Wish::analyze), "rows"); }
Wish Query::wish() const { return data_->program.wish; }

std::vector<PlanLine> Query::plan(Wish wish) {
  if (wish != Wish::analyze) {
    return explain_plan(data_->plan, data_->program, data_->planner, false);
  }
  const std::uint64_t rows = count();
  std::vector<PlanLine> lines = explain_plan(data_->plan, data_->program, data_->planner, true);
  lines.push_back({.rows = rows, .step = "in the result"});
  return lines;
}

std::optional<std::string> Query::requested_explanation() {
  if (data_->program.wish == Wish::rows) {
    return std::nullopt;
  }
  return data_->program.wish == Wish::explain ? explain() : analyze();
}

std::string Query::why_empty() {
  if (data_->program.limit == 0U || data_->options.limit == 0U) {
    return "no rows: the limit is 0";
  }
  return !data_->has_run && count() > 0 ? "" : explain_emptiness(data_->plan);
}

std::string Query::to_json(const Row& row) const { return data_->phrasing.json(row); }
std::string Query::to_plain(const Cell& cell) const { return data_->phrasing.plain(cell); }
std::string Query::to_words(const Cell& cell, const Row& row) const { return data_->phrasing.words(cell, row); }

struct Library::Data {
  const Facts* facts = nullptr;
  Glossary glossary;

  [[nodiscard]] std::vector<Definition> definitions(bool of_facts) const {
    std::vector<Definition> all;
    for (const Declaration* one : glossary.visible()) {
      if (one->is_fact == of_facts) {
        std::vector<std::string> parameters(one->parameters.size());
        std::ranges::transform(one->parameters, parameters.begin(), &Name::text);
        all.push_back({one->name.text, parameters, one->script->file.text.substr(one->begin, one->end - one->begin),
                       one->comment(), !one->story.tell.empty(), one->script->is_stock});
      }
    }
    return all;
  }

  /// The glossary with a script's definitions, once they have been checked.
  [[nodiscard]] Glossary extended_by(const std::shared_ptr<const Script>& script) const {
    Glossary extended = glossary;
    extended.add(script);
    Program scratch{facts->history().symbols()};
    Binder binder{*facts, extended, scratch};
    for (const Declaration& declaration : script->declarations) {
      binder.check(declaration);
    }
    return extended;
  }
};

Library::Library(const Facts& facts) : data_(std::make_unique<Data>(Data{&facts})) {
  for (const SourceFile& file : facts.catalog().patterns) {
    data_->glossary.add(parse_script(file, true));
  }
}
Library::Library(Library&&) noexcept = default;
Library::~Library() = default;

std::vector<std::string> Library::define(const SourceFile& program) {
  const auto script = parse_script(program);
  data_->glossary = data_->extended_by(script);
  std::vector<std::string> names;
  for (const Declaration& declaration : script->declarations) {
    names.push_back(declaration.name.text);
  }
  return names;
}

std::vector<Definition> Library::patterns() const { return data_->definitions(false); }
std::vector<Definition> Library::defined_facts() const { return data_->definitions(true); }

Query Library::prepare(const SourceFile& program, Options options) const {
  const auto script = parse_script(program);
  if (!script->find && script->declarations.empty()) {
    throw script->source().expected(script->file.text.size(), "'find'");
  }
  auto query = std::make_unique<Query::Data>(*data_->facts, data_->extended_by(script), std::move(options));
  Binder binder{*data_->facts, query->glossary, query->program};
  if (script->find) {
    binder.bind_find(*script, query->options.about);
  } else {
    binder.bind_by_name(script->declarations.back(), query->options.about);
    query->program.wish = script->wish;
  }
  return Query{std::move(query)};
}

Query Library::prepare_pattern(std::string_view name, Options options) const {
  const Declaration* declaration = data_->glossary.find(name);
  if (declaration == nullptr) {
    throw unknown_name("pattern", name, names_in(patterns()));
  }
  auto query = std::make_unique<Query::Data>(*data_->facts, data_->glossary, std::move(options));
  Binder{*data_->facts, query->glossary, query->program}.bind_by_name(*declaration, query->options.about);
  return Query{std::move(query)};
}

}  // namespace hearsay::sift
