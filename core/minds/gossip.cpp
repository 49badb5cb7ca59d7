#include "core/minds/gossip.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <bit>

#include "core/minds/talk.h"

namespace hearsay::minds {
namespace {

/// From 0 to 100: the import of what happened, and how much its parties matter to this person.
template <class Parties>
int interest_in(const Wits& wits, Entity person, const Kind& kind, const Parties& parties) {
  double concern = 0;
  for (const Value party : parties) {
    concern = std::max(concern, wits.world.salience(person, party.entity()));
  }
  return static_cast<int>(kind.importance * (30 + 70 * concern));
}

KindId kind_of(const Wits& wits, const Story& story) {
  return wits.log.catalog().find_kind(wits.log.symbols()[story.topic]);
}

Witnessing witnessing_of(Wits& wits, const Happening& headline, const std::vector<EventId>& tale) {
  const Kind& kind = wits.log.catalog()[headline.kind];
  const bool secret = kind.has_tag(secret_tag);
  const GossipTuning& tuning = wits.lore.gossip;
  Witnessing witnessing{.event = headline.id,
                        .topic = wits.log.symbols().intern(kind.name),
                        .secret = secret,
                        .stale = wits.log.today().plus_days(secret ? tuning.secret_days : tuning.fresh_days)};
  for (const EventId step : tale) {
    witnessing.tale.push_back(step);
  }
  for (const Entity party : headline.parties) {
    witnessing.parties.push_back(party);
  }

  Dice dice = wits.log.dice(wits.world.key(headline.parties.front()), "onlookers").of(Key::named(kind.name));
  std::vector<Entity> witnesses = wits.world.onlookers(headline, secret, dice);
  witnesses.insert(witnesses.end(), headline.parties.begin(), headline.parties.end());
  std::ranges::sort(witnesses);
  witnesses.erase(std::ranges::unique(witnesses).begin(), witnesses.end());
  for (const Entity witness : witnesses) {
    if (!wits.minds[witness].models().empty()) {
      witnessing.witness.push_back(witness);
      witnessing.interest.push_back(interest_in(wits, witness, kind, headline.parties));
    }
  }
  return witnessing;
}

using Audience = boost::container::static_vector<std::pair<double, Entity>, 4>;

/// One person's decisions about what to tell, to whom and how.
class Teller {
 public:
  Teller(Wits& wits, Entity speaker)
      : wits_(wits),
        tuning_(wits.lore.gossip),
        speaker_(speaker),
        temperament_(wits.world.temperament(speaker)),
        dice_(wits.log.dice(wits.world.key(speaker), "gossip")) {}

  [[nodiscard]] bool has_the_urge() { return dice_.chance(tuning_.urge * 2 * temperament_.loquacity); }

  /// Those who are worth telling, the best first. News is worth most while few have it, so the discreet
  /// come before the gabby. A gabby teller will settle for anyone.
  Audience audience_in(std::span<const Entity> company) {
    Audience audience;
    const std::size_t start = dice_.below(company.size());
    for (std::size_t n = 0; n < std::min(company.size(), audience.capacity()); ++n) {
      const Entity other = company[(start + n) % company.size()];
      if (other == speaker_ || wits_.minds[other].models().empty()) {
        continue;
      }
      const double worth = trust_in(wits_, speaker_, other) - wits_.world.temperament(other).loquacity;
      if (worth > 1 - 1.5 * temperament_.loquacity) {
        audience.emplace_back(worth, other);
      }
    }
    std::ranges::sort(audience, std::greater{});
    return audience;
  }

  std::optional<Tidings> tell(Entity listener, Entity place) {
    for (const Headline& headline : wits_.minds.news().headlines(speaker_)) {
      const Story* story = wits_.minds.news().story(headline.event, wits_.log.today());
      if (story == nullptr || story->is_known_to(listener) || story->involves(listener) ||
          headline.blamed == listener || (story->secret && !lets_out(headline, *story, listener))) {
        continue;
      }
      const KindId kind = kind_of(wits_, *story);
      const int interest = interest_in(wits_, listener, wits_.log.catalog()[kind], story->parties);
      if (interest < tuning_.least_interest) {
        continue;
      }
      Gossip told = word(headline, *story, listener, wits_.log.catalog()[kind].has_tag(harm_tag));
      told.place = place;
      told.interest = interest;
      told.trust = static_cast<int>(tuning_.trust * interest + 50) / 100;
      told.affection = static_cast<int>(tuning_.affection * interest + 50) / 100;
      const Entity blamed = told.blamed ? told.blamed : story->parties.front().entity();
      const EventId how = wits_.log.record(told, {evidence(told.source)});
      return Tidings{listener, speaker_, how, told.event, kind, blamed};
    }
    return std::nullopt;
  }

 private:
  bool lets_out(const Headline& headline, const Story& secret, Entity listener) {
    const double fondness = std::max(0.0, wits_.world.regard(speaker_, listener));
    const double hesitation = wits_.world.privy(listener, secret);
    if (secret.involves(speaker_)) {
      return dice_.chance(hesitation * tuning_.confide * fondness);
    }
    if (headline.in_confidence) {
      return dice_.chance(hesitation * tuning_.betray * 4 * temperament_.loquacity * (1 - temperament_.honesty));
    }
    return dice_.chance(hesitation * tuning_.whisper * (0.25 + fondness));
  }

  Gossip word(const Headline& headline, const Story& story, Entity listener, bool is_harm) {
    Gossip told{.speaker = speaker_,
                .listener = listener,
                .event = story.event,
                .source = headline.source,
                .blamed = headline.blamed.entity(),
                .in_confidence = story.secret && story.involves(speaker_)};
    std::uint32_t steps = headline.steps;
    const auto peak = static_cast<unsigned>(std::ranges::find(story.tale, story.event) - story.tale.begin());
    const std::uint32_t lead_up = steps & ((1U << peak) - 1);
    if (is_harm && !story.involves(speaker_) && !told.blamed && dice_.chance(tuning_.twisted)) {
      told.blamed = scapegoat(story, listener);
      told.slant = told.blamed ? Slant::twisted : Slant::faithful;
    } else if (lead_up != 0 && dice_.chance(tuning_.partial)) {
      steps -= lead_up;
      told.slant = Slant::partial;
    }
    told.culprit = told.blamed ? story.parties.front().entity() : Entity{};
    for (; steps != 0; steps &= steps - 1) {
      told.tale.push_back(story.tale[std::countr_zero(steps)]);
    }
    return told;
  }

  /// Whoever the speaker likes least, of a few who come to mind, if that is less than the real culprit.
  Entity scapegoat(const Story& story, Entity listener) {
    constexpr int suspects = 6;
    Entity worst;
    double least = std::min(0.0, wits_.world.regard(speaker_, story.parties.front().entity()));
    for (int n = 0; n < suspects; ++n) {
      const Entity suspect = wits_.world.anyone(dice_);
      const double regard = wits_.world.regard(speaker_, suspect);
      if (regard < least && suspect != speaker_ && suspect != listener && !story.involves(suspect)) {
        worst = suspect;
        least = regard;
      }
    }
    return worst;
  }

  Wits& wits_;
  const GossipTuning& tuning_;
  Entity speaker_;
  Temperament temperament_;
  Dice dice_;
};

}  // namespace

Newsdesk::Newsdesk(const Wits& wits) {
  for (const Kind& kind : wits.log.catalog().kinds()) {
    const bool is_news = kind.importance >= wits.lore.gossip.newsworthy && !kind.has_tag(unseen_tag);
    imports_.add(is_news || kind.has_tag(secret_tag) ? kind.importance : 0);
  }
}

void Newsdesk::publish(Wits& wits, const Scene& scene, EventId after, std::vector<Tidings>& tidings) const {
  std::vector<const Happening*> headlines;
  for (const Happening& happening : scene.happenings(wits.log.now())) {
    if (happening.id > after && imports_[happening.kind] > 0 && !happening.parties.empty()) {
      headlines.push_back(&happening);
    }
  }
  // The peak of a tale is its headline, and nothing else in the tale is a story of its own.
  std::ranges::stable_sort(headlines, std::greater{}, [&](const Happening* one) { return imports_[one->kind]; });
  absl::flat_hash_set<EventId> told;
  for (const Happening* headline : headlines) {
    if (told.contains(headline->id)) {
      continue;
    }
    const std::vector<EventId> tale = scene.tale_of(*headline, [&](const Happening& step) {
      const Kind& kind = wits.log.catalog()[step.kind];
      return !told.contains(step.id) && !kind.has_tag(unseen_tag) && !kind.has_tag(secret_tag);
    });
    told.insert(tale.begin(), tale.end());
    const Witnessing witnessing = witnessing_of(wits, *headline, tale);
    if (witnessing.witness.empty()) {
      continue;
    }
    const EventId how = wits.log.record(witnessing, {trigger(headline->id)});
    for (const Entity witness : witnessing.witness.members()) {
      tidings.push_back({witness, {}, how, headline->id, headline->kind, headline->parties.front()});
    }
  }
}

void find_out(Wits& wits, Entity person, EventId event, EventId discovery) {
  const Story* story = wits.minds.news().story(event, wits.log.today());
  if (story == nullptr || story->is_known_to(person) || wits.minds[person].models().empty()) {
    return;
  }
  Witnessing witnessing{.event = event, .topic = story->topic, .secret = story->secret, .stale = story->stale};
  for (const EventId step : story->tale) {
    witnessing.tale.push_back(step);
  }
  witnessing.parties.assign(story->parties);
  witnessing.witness.push_back(person);
  witnessing.interest.push_back(interest_in(wits, person, wits.log.catalog()[kind_of(wits, *story)], story->parties));
  wits.log.record(witnessing, {trigger(discovery), enabler(event)});
}

std::optional<Tidings> gossip(Wits& wits, Entity speaker, std::span<const Entity> company, Entity place) {
  if (company.size() < 2 || wits.minds.news().headlines(speaker).empty()) {
    return std::nullopt;
  }
  Teller teller{wits, speaker};
  for (const auto& [worth, listener] : teller.has_the_urge() ? teller.audience_in(company) : Audience{}) {
    if (const std::optional<Tidings> tidings = teller.tell(listener, place)) {
      return tidings;
    }
  }
  return std::nullopt;
}

}  // namespace hearsay::minds
