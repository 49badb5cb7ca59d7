#include "tests/town/knowledge_audit.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include "core/minds/minds.h"
#include "core/people/events.h"

namespace hearsay::test {
namespace {

using minds::EvidenceKind;
using minds::EvidenceView;

class KnowledgeAuditor {
 public:
  explicit KnowledgeAuditor(const History& history) : history_(history), ledger_(history.catalog()) {
    minds::on_evidence(fold_, history.catalog(), [this](const EvidenceView& evidence) { follow(evidence); });
    fold_.on<minds::Witnessing>([this](const minds::Witnessing& seen, const Event& event) { follow(seen, event.id); });
    fold_.on<minds::Gossip>([this](const minds::Gossip& told, const Event& event) { follow(told, event.id); });
    fold_.on<people::Entrance>([this](const people::Entrance&, const Event&) { ++population_; });
    fold_.on<people::Death>([this](const people::Death& death, const Event&) { leave(death.person); });
    fold_.on<people::Departure>([this](const people::Departure& departure, const Event&) { leave(departure.person); });
  }

  KnowledgeAudit run() {
    starts_.push_back(0);
    history_.scan({.with_causes = false}, [&](const Event& event) {
      now_ = event.id;
      owners_.emplace_back();
      fold_.apply(event);
      starts_.push_back(claims_.size());
      return true;
    });
    for (const KindId kind : history_.catalog().kinds().ids()) {
      found_.kinds[history_.catalog()[kind].name] = history_.count(kind);
    }
    const auto statements = static_cast<double>(found_.kinds["statement"]);
    const double common = statements + static_cast<double>(found_.kinds["observation"]);
    found_.evidence_per_resident = common / resident_timesteps_;
    found_.claims_per_event = common_claims_ / common;
    found_.about_others = about_others_ / statements;
    return found_;
  }

 private:
  struct Claim {
    Value subject;
    Value facet;
    Value value;
  };

  void require(bool holds, std::string_view fault) {
    if (!holds && found_.faults.size() < 10) {
      found_.faults.push_back(fmt::format("event {}: {}", now_.number, fault));
    }
  }

  void leave(Entity person) {
    --population_;
    gone_.insert(person);
  }

  void follow(const EvidenceView& evidence) {
    const EvidenceKind kind = evidence.kind();
    owners_.back() = evidence.owner();
    require(!gone_.contains(evidence.owner()), "someone who is gone learns something");
    const bool is_origin = is_first_hand(kind) || kind == EvidenceKind::lie || kind == EvidenceKind::confabulation;
    require(evidence.sources().size() == (is_origin ? 0 : evidence.facets().size()), "a claim has no source");
    for (std::size_t n = 0; n < evidence.facets().size(); ++n) {
      claims_.push_back({evidence.subject(), evidence.facets()[n], evidence.values()[n]});
      if (n < evidence.sources().size()) {
        check_source(evidence, claims_.back(), evidence.sources()[n].event());
      }
    }
    if (kind == EvidenceKind::observation || kind == EvidenceKind::statement) {
      common_claims_ += static_cast<double>(evidence.facets().size());
    }
    if (kind == EvidenceKind::statement) {
      about_others_ += evidence.subject() != evidence.owner() && evidence.subject() != evidence.speaker() ? 1 : 0;
      const std::int64_t step = evidence.stamp().time.step;
      resident_timesteps_ += std::exchange(last_step_, step) != step ? population_ : 0;
    }
  }

  /// Each source is an earlier event with the same claim, so every chain of them ends at an origin.
  void check_source(const EvidenceView& evidence, const Claim& claim, EventId source) {
    require(source && source < now_, "a source is not earlier");
    const EvidenceKind kind = evidence.kind();
    const auto sources = std::span{claims_}.first(starts_[source.number]).subspan(starts_[source.index()]);
    const auto same = std::ranges::find(sources, claim.facet, &Claim::facet);
    require(same != sources.end() && (same->value == claim.value) != (kind == EvidenceKind::mutation) &&
                (same->subject == claim.subject) != (kind == EvidenceKind::transference),
            "a source does not bear out its claim");
    require(kind != EvidenceKind::statement || owners_[source.index()] == evidence.speaker(),
            "a statement rests on someone else's evidence");
  }

  void follow(const minds::Witnessing& seen, EventId id) {
    for (const Entity witness : seen.witness.members()) {
      for (const EventId step : seen.tale.members()) {
        known_.emplace(std::pair{Value{witness}, step}, id);
      }
    }
    for (const Entity party : seen.parties.members()) {
      doings_.emplace(party, seen.event);
    }
  }

  void follow(const minds::Gossip& told, EventId id) {
    require(!doings_.contains({told.listener, told.event}), "someone is told of their own doings");
    require(!gone_.contains(told.listener) && !gone_.contains(told.speaker), "someone who is gone gossips");
    for (const EventId step : told.tale.members()) {
      const auto known = known_.find({told.speaker, step});
      require(known != known_.end() && known->second == told.source, "someone tells what they never saw or heard");
      require(known_.emplace(std::pair{Value{told.listener}, step}, id).second, "someone is told what they know");
    }
  }

  const History& history_;
  Ledger ledger_;
  Fold fold_{{history_.catalog(), history_.symbols(), ledger_}};
  KnowledgeAudit found_;
  EventId now_;
  std::vector<Claim> claims_;
  std::vector<std::size_t> starts_;  // Where each event's claims begin, and then where the last one's end.
  std::vector<Entity> owners_;
  absl::flat_hash_set<Value> gone_;
  absl::flat_hash_map<std::pair<Value, EventId>, EventId> known_;
  absl::flat_hash_set<std::pair<Value, EventId>> doings_;
  double population_ = 0;
  double resident_timesteps_ = 0;
  double common_claims_ = 0;
  double about_others_ = 0;
  std::int64_t last_step_ = Time::no_step;
};

}  // namespace

KnowledgeAudit audit_knowledge(const History& history) { return KnowledgeAuditor{history}.run(); }

std::uint64_t count_insincerities(const Facts& facts) {
  const auto table = facts.spells({.fact = facts.catalog().find_fact("believes")});
  absl::flat_hash_map<std::array<Value, 4>, std::vector<Spell>> beliefs;
  for (std::size_t row = 0; row < table->spells.size(); ++row) {
    const std::span<const Value> cells = table->arguments(row);
    beliefs[{cells[0], cells[1], cells[2], cells[3]}].push_back(table->spells[row]);
  }
  std::uint64_t count = 0;
  Ledger ledger{facts.catalog()};
  Fold fold{{facts.catalog(), facts.history().symbols(), ledger}};
  minds::on_evidence(fold, facts.catalog(), [&](const EvidenceView& said) {
    const bool is_lie = said.kind() == EvidenceKind::lie;
    for (std::size_t n = 0; (is_lie || said.kind() == EvidenceKind::statement) && n < said.facets().size(); ++n) {
      const auto holds = [&](Spell spell) { return spell.holds_after(said.stamp().id.previous()); };
      const auto& spells = beliefs[{said.speaker(), said.subject(), said.facets()[n], said.values()[n]}];
      count += std::ranges::any_of(spells, holds) == is_lie ? 1 : 0;
    }
  });
  facts.past().replay(fold, {}, end_of_time);
  return count;
}

Errors errors_of(const Facts& facts) {
  const History& history = facts.history();
  const EventId end = history.last_event();
  const auto truth = facts.spells({facts.catalog().find_fact("truth"), {}, end, end});
  absl::flat_hash_set<std::array<Value, 3>> truths;
  for (std::size_t row = 0; row < truth->spells.size(); ++row) {
    const std::span<const Value> cells = truth->arguments(row);
    truths.insert({cells[0], cells[1], cells[2]});
  }
  absl::flat_hash_set<EventId> hearsay;
  const std::vector heard{facts.catalog().find_kind("statement"), facts.catalog().find_kind("lie"),
                          facts.catalog().find_kind("eavesdropping")};
  history.scan({.kinds = heard, .with_causes = false},
               [&](const Event& event) { return hearsay.insert(event.id).second; });

  const auto beliefs = facts.spells({facts.catalog().find_fact("conviction"), {}, end, end});
  double wrong = 0;
  double misled = 0;
  for (std::size_t row = 0; row < beliefs->spells.size(); ++row) {
    if (const std::span<const Value> cells = beliefs->arguments(row);
        !truths.contains({cells[1], cells[2], cells[3]})) {
      ++wrong;
      misled += hearsay.contains(cells[4].event()) ? 1 : 0;
    }
  }
  return {beliefs->spells.size(), wrong / static_cast<double>(beliefs->spells.size()), misled / wrong};
}

}  // namespace hearsay::test
