#include "store/simulation.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/log/notation.h"
#include "store/folded_state.h"
#include "store/lineage.h"
#include "store/packed_snapshot.h"
#include "store/replay.h"
#include "store/snapshot_schedule.h"

namespace hearsay {
namespace {

bool is_past(Time time, Time until) { return time.date > until.date || time.step > until.step; }

std::optional<Time> asked_end(const RunOptions& options, Clock clock) {
  if (options.last_step) {
    return Time{clock == Clock::steps ? Date{} : Date::of(Date::last_year), *options.last_step};
  }
  return options.until ? std::optional{parse_time(*options.until, clock, Bound::upper)} : std::nullopt;
}

// A new history's catalog, or what a fork makes of its parent's.
Catalog declared(Catalog catalog, const Setting& setting, const Content& content,
                 const std::function<void(Catalog&)>& declare_more = {}) {
  setting.declare(catalog, content);
  if (declare_more) {
    declare_more(catalog);
  }
  annotate(catalog, content);
  return catalog;
}

}  // namespace

struct Simulation::Data {
  const Setting* setting;
  Writer writer;
  FoldedState folded;
  Recorder recorder;
  std::array<SnapshotSchedule, all_parts.size()> snapshots{SnapshotSchedule{Part::world},
                                                           SnapshotSchedule{Part::minds}};
  std::vector<ContentLayer> layers;
  std::size_t layers_in_force = 0;
  std::unique_ptr<Rules> rules;
  std::optional<Time> last;   // The last timestep that has run.
  std::optional<Time> first;  // The first that this process ran.
  bool reached_end = false;

  Data(const Setting& its_setting, Writer its_writer, std::uint64_t seed, std::vector<ContentLayer> its_layers)
      : setting(&its_setting),
        writer(std::move(its_writer)),
        folded(its_setting, writer.catalog(), writer.symbols()),
        recorder(writer.catalog(), writer.symbols(), seed, [this](const Event& event) { take(event); }),
        layers(std::move(its_layers)) {}

  void take(const Event& event) {
    writer.append(event);
    folded.apply(event);
    for (const Part part : all_parts) {
      snapshots[static_cast<std::size_t>(part)].count(folded.state->fold(part).reads(event.kind));
    }
  }

  // Folds what is stored. Its facts are stored too, so the ledger is kept only from here on.
  void catch_up() {
    const History stored = writer.history();
    for (const Part part : all_parts) {
      StoredPast{stored, setting->rules_version()}.restore(*folded.state, part, stored.last_event());
    }
    folded.ledger.keep_stored(writer.catalog());
    recorder.resume_after(stored.last_event());
    if (last = stored.head().last_timestep; last) {
      recorder.start_timestep(*last);
    }
  }

  [[nodiscard]] std::size_t layers_due(std::optional<Time> time) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(layers, [&](const ContentLayer& layer) { return !layer.after || layer.after < time; }));
  }

  void adopt_layers(std::size_t count) {
    for (; layers_in_force < count; ++layers_in_force) {
      for (const Ban& ban : layers[layers_in_force].bans) {
        recorder.forbid(ban);
      }
    }
    rules = setting->new_rules(content_of(std::span{layers}.first(count)), *folded.state, recorder, last);
  }

  std::optional<Time> next_timestep() {
    std::optional<Time> next = rules->next_timestep(last);
    if (next && layers_due(*next) > layers_in_force) {
      adopt_layers(layers_due(*next));
      next = rules->next_timestep(last);
    }
    invariant(!next || last < next, "each timestep is later than the last");
    return next;
  }

  void hand_over_facts() {
    for (const FactId fact : writer.catalog().facts().ids()) {
      writer.append(fact, folded.ledger.take(fact));
    }
  }

  void attach_snapshots() {
    for (const Part part : all_parts) {
      if (SnapshotSchedule& schedule = snapshots[static_cast<std::size_t>(part)]; schedule.is_due()) {
        PackedSnapshot snapshot = packed_snapshot_of(*folded.state, part);
        schedule.taken(snapshot.plain_size);
        writer.attach_snapshot(part, std::move(snapshot.frames));
      }
    }
  }

  void commit() {
    hand_over_facts();
    attach_snapshots();
    writer.commit(last);
  }

  // `earliest` is the least that the history will hold, and `name` says what that is.
  void aim_for(Time until, std::optional<Time> earliest, std::string_view name) {
    const Clock clock = writer.catalog().clock;
    if (earliest && is_past(*earliest, until)) {
      throw Error{fmt::format("{} is {}, which is later than where the run was told to stop", name,
                              to_string(*earliest, clock)),
                  "give a later end"};
    }
    writer.aim_for(until);
  }
};

Simulation::Simulation(std::unique_ptr<Data> data) : data_(std::move(data)) {}
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

Simulation Simulation::start(const std::filesystem::path& folder, const Setting& setting, const Recipe& recipe,
                             const RunOptions& options) {
  Charter charter{.manifest = {std::string{setting.name()}, setting.rules_version(), recipe.seed},
                  .content = {{.files = setting.default_content()}, {.files = recipe.overlays}}};
  const Content content = content_of(charter.content);
  charter.catalog = declared({}, setting, content, recipe.declare);
  const std::optional<Time> until = asked_end(options, charter.catalog.clock);

  auto data =
      std::make_unique<Data>(setting, Writer::create(folder, charter, Writer::Publish::on_finish, options.writer),
                             recipe.seed, charter.content);
  data->folded.ledger.keep_stored(charter.catalog);
  data->rules = setting.new_rules(content, *data->folded.state, data->recorder, std::nullopt);
  data->layers_in_force = data->layers.size();
  content.reject_unread();
  data->aim_for(until.value_or(data->rules->default_end()), data->next_timestep(), "the first timestep");
  data->commit();
  data->writer.publish();
  return Simulation{std::move(data)};
}

Simulation Simulation::resume(const std::filesystem::path& folder, const Setting& setting, const RunOptions& options) {
  const History history = History::open(folder);
  require_same_rules(history, setting);
  const std::optional<Time> until = asked_end(options, history.catalog().clock);

  auto data = std::make_unique<Data>(setting, Writer::reopen(folder, options.writer), history.manifest().seed,
                                     history.content());
  data->catch_up();
  data->adopt_layers(data->layers_due(data->last));
  data->aim_for(until.value_or(history.head().until), data->last, "the history's last timestep");
  return Simulation{std::move(data)};
}

Simulation Simulation::fork(const History& parent, const std::filesystem::path& folder, const Setting& setting,
                            const Divergence& divergence, const RunOptions& options) {
  require_same_rules(parent, setting);
  const Parting parting = parting_from(parent, divergence);
  const Content content = content_of(parting.content);
  const Charter charter{.manifest = parent.manifest(),
                        .catalog = declared(parent.catalog(), setting, content),
                        .content = parting.content,
                        .until = asked_end(options, parent.catalog().clock).value_or(parent.head().until)};

  Writer writer = Writer::create(folder, charter, Writer::Publish::on_finish, options.writer);
  writer.copy_segments(parent, parting.last_shared);
  // All the parent's text, so that the rest of its events, and its bans, keep their symbols.
  for (std::size_t symbol = writer.symbols().size(); symbol < parent.symbols().size(); ++symbol) {
    writer.symbols().intern(parent.symbols()[Symbol::from_index(symbol)]);
  }
  auto data = std::make_unique<Data>(setting, std::move(writer), charter.manifest.seed, charter.content);
  data->catch_up();
  parent.scan({.first = data->recorder.last().next(), .last = parting.last_shared}, [&](const Event& event) {
    data->take(event);
    return true;
  });
  data->recorder.resume_after(parting.last_shared);
  if (data->last = parting.last_timestep; data->last) {
    data->recorder.start_timestep(*data->last);
  }

  // Rules are made once with every layer, so that a slip in any of them shows now.
  std::ignore = setting.new_rules(content, *data->folded.state, data->recorder, data->last);
  content.reject_unread();
  data->adopt_layers(data->layers_due(data->last));
  data->aim_for(charter.until, data->last, "the fork's last shared timestep");
  data->commit();
  data->writer.publish();
  return Simulation{std::move(data)};
}

bool Simulation::step() {
  Data& data = *data_;
  const std::optional<Time> next = data.next_timestep();
  data.reached_end = !next || is_past(*next, head().until);
  if (data.reached_end) {
    return false;
  }
  if (data.writer.segment_is_full()) {
    data.commit();
  }
  data.recorder.start_timestep(*next);
  data.rules->run(data.recorder);
  data.last = next;
  data.first = data.first.value_or(*next);
  return true;
}

void Simulation::run(const std::function<bool()>& keep_going) {
  while (step() && (!keep_going || keep_going())) {
  }
  finish();
}

void Simulation::finish() {
  Data& data = *data_;
  if (data.reached_end && data.last && head().until.date == Date::of(Date::last_year)) {
    data.writer.aim_for(*data.last);  // It was told a step, and only now is the date of that known.
  }
  data.hand_over_facts();
  data.attach_snapshots();
  data.writer.finish(data.last, data.reached_end);
}

const Setting& Simulation::setting() const { return *data_->setting; }
const State& Simulation::state() const { return *data_->folded.state; }
Recorder& Simulation::recorder() { return data_->recorder; }
const Head& Simulation::head() const { return data_->writer.head(); }

History Simulation::history() {
  data_->commit();
  return data_->writer.history();
}

double Simulation::progress() const {
  if (!data_->first) {
    return 0;
  }
  const auto share = [](auto from, auto now, auto to) {
    return to <= from ? 0
                      : (static_cast<double>(now) - static_cast<double>(from)) /
                            (static_cast<double>(to) - static_cast<double>(from));
  };
  const Time from = *data_->first;
  const Time now = *data_->last;
  const Time to = head().until;
  return std::max(share(from.date.days_since_1970, now.date.days_since_1970, to.date.days_since_1970),
                  share(from.step, now.step, to.step));
}

}  // namespace hearsay
