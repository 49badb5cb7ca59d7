// Turns a segment's columns back into events, in log order.
#include <algorithm>

#include "store/history.h"

namespace hearsay {
namespace {

// One block, with each column decoded when it is first needed.
class DecodedBlock {
 public:
  DecodedBlock(Block block, KindId kind, const Catalog& catalog)
      : block_(std::move(block)), kind_(kind), fields_(&catalog[kind].fields), columns_(fields_->size()) {}

  [[nodiscard]] KindId kind() const { return kind_; }
  [[nodiscard]] std::vector<std::uint32_t> ids() const { return block_.ids().unpacked<std::uint32_t>(); }

  // Which rows have the entity in some field.
  std::vector<bool> rows_about(Entity entity) {
    std::vector<bool> rows(block_.rows());
    for (std::size_t field = 0; field < columns_.size(); ++field) {
      if (may_hold(field, entity)) {
        const Column& decoded = column(field);
        for (std::size_t row = 0; row < rows.size(); ++row) {
          if (const auto values = decoded.of(row); std::ranges::find(values, Value{entity}) != values.end()) {
            rows[row] = true;
          }
        }
      }
    }
    return rows;
  }

  void fill(std::size_t row, Cells& cells) {
    cells.reset(columns_.size());
    for (std::size_t field = 0; field < columns_.size(); ++field) {
      const Column& decoded = column(field);
      const std::span<const Value> values = decoded.of(row);
      if (decoded.starts.empty() && (!decoded.is_list || !values.front().present())) {
        cells.set(field, values.front());
      } else {
        cells.set_list(field, values);
      }
    }
  }

 private:
  struct Column {
    bool is_decoded = false;
    bool is_list = false;
    std::vector<Value> cells;
    std::vector<std::uint32_t> starts;  // Empty when each row has one cell.

    [[nodiscard]] std::span<const Value> of(std::size_t row) const {
      return starts.empty() ? std::span{cells}.subspan(row, 1)
                            : std::span{cells}.subspan(starts[row], starts[row + 1] - starts[row]);
    }
  };

  [[nodiscard]] bool may_hold(std::size_t field, Entity entity) const {
    const ColumnView view = block_.column(field);
    return (*fields_)[field].types.has(Type::entity) &&
           view.uniform_tag().value_or(Value{entity}.tag()) == Value{entity}.tag() &&
           view.payloads().least() <= entity.number && entity.number <= view.payloads().greatest();
  }

  const Column& column(std::size_t field) {
    if (!columns_[field].is_decoded) [[unlikely]] {
      columns_[field] = decode(field);
    }
    return columns_[field];
  }

  [[nodiscard]] Column decode(std::size_t field) const {
    const ColumnView view = block_.column(field);
    Column decoded{
        .is_decoded = true, .is_list = (*fields_)[field].is_list, .cells = std::vector<Value>(view.cell_count())};
    view.decode(decoded.cells);
    if (view.has_lists()) {
      view.decode_starts(decoded.starts);
    }
    return decoded;
  }

  Block block_;
  KindId kind_;
  const std::vector<Field>* fields_;
  std::vector<Column> columns_;
};

// The events of one segment that a scan has chosen.
class Selection {
 public:
  Selection(const History& history, const Segment& segment) : history_(&history), segment_(&segment) {}

  // Adds the rows of a kind that are about the entity, if one is given, and that `wants` the id of.
  template <class Wants>
  void add(KindId kind, Entity about, Wants wants) {
    DecodedBlock& block = blocks_.emplace_back(history_->block(*segment_, kind), kind, history_->catalog());
    const std::vector<bool> rows_about = about ? block.rows_about(about) : std::vector<bool>{};
    const std::vector<std::uint32_t> ids = block.ids();
    for (std::uint32_t row = 0; row < ids.size(); ++row) {
      if (ids[row] - segment_->first.number >= segment_->event_count) {
        throw Damage{"an event lies outside its segment"};
      }
      if ((!about || rows_about[row]) && wants(EventId{ids[row]})) {
        picks_.push_back({EventId{ids[row]}, static_cast<std::uint32_t>(blocks_.size() - 1), row});
      }
    }
  }

  bool visit_all(bool with_causes, const std::function<bool(const Event&)>& visit) {
    if (picks_.empty()) {
      return true;
    }
    put_in_log_order();
    const Links links = with_causes ? history_->links(*segment_) : Links{};
    const Timeline timeline = history_->timeline(*segment_);
    std::size_t timestep = 0;
    Cells cells;
    std::vector<Cause> causes;
    for (const Pick& pick : picks_) {
      while (timestep + 1 < timeline.firsts.size() && timeline.firsts[timestep + 1] <= pick.id) {
        ++timestep;
      }
      DecodedBlock& block = blocks_[pick.block];
      block.fill(pick.row, cells);
      if (with_causes) {
        causes.clear();
        for (const Cause cause : links.of(pick.id)) {
          causes.push_back(cause);
        }
      }
      if (!visit(Event{{pick.id, timeline.times[timestep]}, block.kind(), cells.view(), causes})) {
        return false;
      }
    }
    return true;
  }

 private:
  struct Pick {
    EventId id;
    std::uint32_t block = 0;
    std::uint32_t row = 0;
  };

  // Many events are quicker to drop into their places than to sort.
  void put_in_log_order() {
    constexpr std::size_t sparse = 32;
    if (picks_.size() * sparse < segment_->event_count) {
      std::ranges::sort(picks_, {}, &Pick::id);
      return;
    }
    std::vector<Pick> places(segment_->event_count);
    for (const Pick& pick : picks_) {
      places[pick.id.number - segment_->first.number] = pick;
    }
    std::erase_if(places, [](const Pick& place) { return !place.id; });
    picks_ = std::move(places);
  }

  const History* history_;
  const Segment* segment_;
  std::vector<DecodedBlock> blocks_;
  std::vector<Pick> picks_;
};

}  // namespace

void History::scan(const Scan& wanted, const std::function<bool(const Event&)>& visit) const {
  std::vector<bool> wants_kind(catalog().kinds().size(), !wanted.kinds);
  for (const KindId kind : wanted.kinds.value_or(std::vector<KindId>{})) {
    if (kind) {
      wants_kind[kind.index()] = true;
    }
  }
  for (const Segment& segment : segments()) {
    if (segment.last() < wanted.first || segment.first > wanted.last ||
        (wanted.about && !std::ranges::binary_search(entities(segment), wanted.about))) {
      continue;
    }
    Selection selection{*this, segment};
    for (const Segment::KindRows& held : segment.kinds) {
      if (wants_kind[held.kind.index()]) {
        selection.add(held.kind, wanted.about, [&](EventId id) { return wanted.first <= id && id <= wanted.last; });
      }
    }
    if (!selection.visit_all(wanted.with_causes, visit)) {
      return;
    }
  }
}

std::vector<OwnedEvent> History::events(std::span<const EventId> ids) const {
  std::vector<EventId> sorted{ids.begin(), ids.end()};
  std::ranges::sort(sorted);
  std::vector<OwnedEvent> found;
  for (auto next = sorted.begin(); next != sorted.end();) {
    const Segment& segment = segment_of(*next);
    const std::vector<KindId> order = kinds(segment);
    std::vector<bool> wanted(segment.event_count);
    std::vector<KindId> wanted_kinds;
    for (; next != sorted.end() && *next <= segment.last(); ++next) {
      wanted[next->number - segment.first.number] = true;
      wanted_kinds.push_back(order[next->number - segment.first.number]);
    }
    Selection selection{*this, segment};
    for (const Segment::KindRows& held : segment.kinds) {
      if (std::ranges::find(wanted_kinds, held.kind) != wanted_kinds.end()) {
        selection.add(held.kind, Entity{},
                      [&](EventId id) -> bool { return wanted[id.number - segment.first.number]; });
      }
    }
    selection.visit_all(true, [&](const Event& event) {
      found.emplace_back(event);
      return true;
    });
  }
  return found;
}

OwnedEvent History::event(EventId id) const {
  std::vector<OwnedEvent> found = events({&id, 1});
  if (found.size() != 1) {
    throw Damage{"an event is missing from its block"};
  }
  return std::move(found.front());
}

}  // namespace hearsay
