#include "query/curate/why.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace hearsay::curate {
namespace {

constexpr std::uint8_t deepest_by_default = 6;
constexpr std::size_t lines_on_a_screen = 40;
constexpr std::size_t shortest_run = 3;
constexpr std::size_t most_small_siblings = 3;
constexpr std::size_t most_siblings = 10;

/// Shapes a lineage into lines, without reading any event.
class Outliner {
 public:
  Outliner(const Lineage& lineage, const Catalog& catalog, bool collapses)
      : lineage_(&lineage), catalog_(&catalog), collapses_(collapses), weights_(lineage.nodes().size()) {
    for (std::size_t position = weights_.size(); position-- > 0;) {
      const Lineage::Node& node = lineage.nodes()[position];
      weights_[position] =
          std::max(weights_[position], is_small(catalog[node.kind]) ? 0 : catalog[node.kind].importance);
      if (node.reached_by != nullptr) {
        double& above = weights_[*lineage.find(node.reached_by->from)];
        above = std::max(above, weights_[position]);
      }
    }
  }

  [[nodiscard]] Reason outline(EventId event, std::size_t levels) const {
    Reason line{.events = {event}};
    if (levels == 0) {
      line.left_out = lineage_->links_from(event).size();
      return line;
    }
    for (const Lineage::Link& link : lineage_->links_from(event)) {
      const std::optional<std::size_t> node = lineage_->find(link.to);
      if (!node) {
        ++line.left_out;
      } else if (!line.reasons.empty() && line.reasons.back().events.front() == link.to) {
        line.reasons.back().roles.push_back(link.role);
      } else {
        const bool is_shortest = lineage_->nodes()[*node].reached_by == &link;
        line.reasons.push_back({is_shortest ? Reason::Shape::event : Reason::Shape::repeat, {link.to}, {link.role}});
      }
    }
    group_lesser(line.reasons);
    for (Reason& reason : line.reasons) {
      if (reason.shape == Reason::Shape::event) {
        deepen(reason, levels - 1);
      }
    }
    return line;
  }

  /// "3 × statement, 1 × lie".
  [[nodiscard]] std::string census(std::span<const EventId> events) const {
    std::map<KindId, std::size_t> counts;
    for (const EventId event : events) {
      ++counts[kind_of(event)];
    }
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [kind, count] : counts) {
      parts.push_back(fmt::format("{} × {}", count, spaced((*catalog_)[kind].name)));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
  }

 private:
  [[nodiscard]] KindId kind_of(EventId event) const { return lineage_->nodes()[*lineage_->find(event)].kind; }
  [[nodiscard]] double weight_of(const Reason& reason) const {
    return weights_[*lineage_->find(reason.events.front())];
  }

  /// The one event that a small event leads on to, if there is just one and its line belongs here.
  [[nodiscard]] const Lineage::Link* only_link(EventId event) const {
    const std::span<const Lineage::Link> links = lineage_->links_from(event);
    if (links.size() != 1 || !is_small((*catalog_)[kind_of(event)])) {
      return nullptr;
    }
    const std::optional<std::size_t> node = lineage_->find(links[0].to);
    return node && lineage_->nodes()[*node].reached_by == links.data() ? links.data() : nullptr;
  }

  void deepen(Reason& reason, std::size_t levels) const {
    std::vector<EventId> run;
    const Lineage::Link* last = nullptr;
    for (const auto* link = only_link(reason.events.front()); collapses_ && link != nullptr;
         link = only_link(link->to)) {
      run.push_back(link->from);
      last = link;
    }
    if (run.size() >= shortest_run) {
      reason = {Reason::Shape::run, std::move(run), reason.roles};
      reason.reasons.push_back(outline(last->to, levels));
      reason.reasons.back().roles = {last->role};
    } else {
      std::vector<Role> roles = std::move(reason.roles);
      reason = outline(reason.events.front(), levels);
      reason.roles = std::move(roles);
    }
  }

  void group_lesser(std::vector<Reason>& reasons) const {
    const auto leads_somewhere = [&](const Reason& reason) { return weight_of(reason) > 0; };
    const auto notable = static_cast<std::size_t>(std::ranges::count_if(reasons, leads_somewhere));
    const std::size_t kept = std::min(most_siblings, std::max(notable, most_small_siblings));
    if (!collapses_ || reasons.size() <= kept + 1) {
      return;
    }
    std::ranges::stable_sort(reasons, std::greater{}, [&](const Reason& reason) {
      return std::pair{weight_of(reason), reason.roles.front() == Role::trigger};
    });
    Reason group{.shape = Reason::Shape::group};
    std::set<Role> roles;
    for (const Reason& lesser : std::span{reasons}.subspan(kept)) {
      group.events.push_back(lesser.events.front());
      roles.insert(lesser.roles.begin(), lesser.roles.end());
    }
    group.roles.assign(roles.begin(), roles.end());
    std::ranges::sort(group.events);
    reasons.resize(kept);
    std::ranges::sort(reasons, {}, &Reason::events);
    reasons.push_back(std::move(group));
  }

  const Lineage* lineage_;
  const Catalog* catalog_;
  bool collapses_;
  std::vector<double> weights_;  // By node: the importance of the greatest event at or beneath it.
};

void flatten(std::vector<Reason>& reasons, std::vector<Reason*>& lines) {
  for (Reason& reason : reasons) {
    lines.push_back(&reason);
    flatten(reason.reasons, lines);
  }
}

std::vector<Reason*> lines_of(std::vector<Reason>& reasons) {
  std::vector<Reason*> lines;
  flatten(reasons, lines);
  return lines;
}

std::vector<Reason> outline_to_fit(const Outliner& outliner, std::span<const EventId> roots, const Question& question) {
  const auto outline = [&](std::size_t levels) {
    std::vector<Reason> trees;
    for (const EventId root : roots) {
      trees.push_back(outliner.outline(root, levels));
    }
    return trees;
  };
  std::vector<Reason> trees = outline(question.depth.value_or(1));
  for (std::size_t levels = 2; !question.depth && levels <= deepest_by_default; ++levels) {
    std::vector<Reason> deeper = outline(levels);
    if (lines_of(deeper).size() > lines_on_a_screen) {
      break;
    }
    trees = std::move(deeper);
  }
  return trees;
}

/// The events to word. A repeat of an event whose own line was collapsed or cut off becomes that line.
std::vector<EventId> settle_repeats(const Lineage& lineage, std::span<Reason* const> lines) {
  std::set<EventId> shown;
  for (const Reason* line : lines) {
    if (line->shape == Reason::Shape::event) {
      shown.insert(line->events.front());
    }
  }
  for (Reason* line : lines) {
    if (line->shape == Reason::Shape::repeat && shown.insert(line->events.front()).second) {
      line->shape = Reason::Shape::event;
      line->left_out = lineage.links_from(line->events.front()).size();
    }
  }
  return {shown.begin(), shown.end()};
}

}  // namespace

std::vector<Reason> explain(const Reader& reader, std::span<const EventId> roots, const Question& question) {
  const Lineage lineage{reader.history(),
                        roots,
                        {.direction = question.direction,
                         .depth = question.depth.value_or(deepest_by_default),
                         .runs_are_free = !question.depth && !question.expand}};
  const Outliner outliner{lineage, reader.catalog(), !question.expand};
  std::vector<Reason> trees = outline_to_fit(outliner, roots, question);
  const std::vector<Reason*> lines = lines_of(trees);
  const std::vector<OwnedEvent> events = reader.history().events(settle_repeats(lineage, lines));
  for (Reason* line : lines) {
    line->time = reader.time_of(line->events.front());
    if (line->shape == Reason::Shape::event) {
      const OwnedEvent& event = *std::ranges::lower_bound(events, line->events.front(), {}, &OwnedEvent::id);
      line->words = reader.narrator().clause(event.view()).as_sentence();
      line->lacks_trigger = std::ranges::find(event.causes, Role::trigger, &Cause::role) == event.causes.end();
    } else if (line->shape != Reason::Shape::repeat) {
      line->words.add(outliner.census(line->events));
    }
  }
  return trees;
}

}  // namespace hearsay::curate
