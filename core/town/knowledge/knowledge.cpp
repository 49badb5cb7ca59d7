#include "core/town/knowledge/knowledge.h"

#include "core/minds/perception.h"
#include "core/minds/talk.h"
#include "core/town/knowledge/noticing.h"
#include "core/town/knowledge/reactions.h"

namespace hearsay::town {

struct Knowledge::Data {
  const minds::Scene& scene;
  KnowledgeTuning tuning;
  minds::Lore lore;
  KnownTown world;
  minds::Wits wits;
  minds::Newsdesk newsdesk{wits};
  KindId interaction = wits.log.catalog().find_kind(people::Interaction::kind.name);
  KindId discovery = wits.log.catalog().find_kind(Discovery::kind.name);
  KindId lie_exposed = wits.log.catalog().find_kind(minds::LieExposed::kind.name);
  bool laws_are_recorded = false;

  // Each lasts for one timestep, or less.
  bool is_active = false;
  EventId settled;  // The happenings through this one have had their consequences.
  std::vector<minds::Happening> happenings;
  std::vector<Entity> company;
  std::vector<minds::Tidings> tidings;

  Data(const Content& content, const Town& town, const minds::Minds& minds, const minds::Scene& its_scene,
       Recorder& log)
      : scene(its_scene),
        tuning(content, log.catalog(), log.symbols()),
        lore(content, facet_names(), log.symbols()),
        world(content, town, log.symbols()),
        wits(minds, lore, world, log) {}

  /// Copies those that follow `after`, since what minds do may add more.
  void copy_happenings(EventId after) {
    const std::span<const minds::Happening> all = scene.happenings(wits.log.now());
    happenings.assign(std::ranges::upper_bound(all, after, {}, &minds::Happening::id), all.end());
  }

  /// Each gathering is taken whole, since its few minds then stay in the processor's cache.
  void live_through(const Stage& stage, const Occasion& occasion, std::span<const Gathering> gatherings) {
    copy_happenings({});
    std::erase_if(happenings, [&](const minds::Happening& one) {
      return one.parties.size() < 2 || !wits.log.catalog().is_a(one.kind, interaction);
    });
    // However much passes between two people, it is one conversation.
    const auto meeting_of = [](const minds::Happening& one) {
      return std::pair{one.place, std::minmax({one.parties[0].number, one.parties[1].number})};
    };
    std::ranges::stable_sort(happenings, {}, meeting_of);
    happenings.erase(std::ranges::unique(happenings, {}, meeting_of).begin(), happenings.end());
    for (const Gathering& gathering : gatherings) {
      gather(stage, occasion, gathering);
      for (const minds::Happening& meeting :
           std::ranges::equal_range(happenings, gathering.place, {}, &minds::Happening::place)) {
        converse(stage, meeting);
      }
      for (const Entity speaker : company) {
        if (const std::optional<minds::Tidings> told = gossip(wits, speaker, company, gathering.place)) {
          take_in_news(stage, wits, tidings.emplace_back(*told), gathering.place);
        }
      }
    }
  }

  [[nodiscard]] static bool has_mind(const Stage& stage, PersonId person) {
    return stage.is_here(person) && stage.age(person) >= stage.knowledge.first_age;
  }

  void gather(const Stage& stage, const Occasion& occasion, const Gathering& gathering) {
    company.clear();
    for (const PersonId person : gathering.present) {
      wits.minds[person].prefetch();
      stage.town.people.ties.prefetch(person);
      world.set_whereabouts(person, gathering.place);
    }
    for (std::size_t position = 0; position < gathering.present.size(); ++position) {
      if (const PersonId person = gathering.present[position]; has_mind(stage, person)) {
        company.emplace_back(person);
        wake(stage, wits, occasion, person);
        look_around(stage, wits, occasion, gathering, position);
      }
    }
  }

  void converse(const Stage& stage, const minds::Happening& meeting) {
    const Entity one = meeting.parties[0];
    const Entity other = meeting.parties[1];
    if (has_mind(stage, person_of(one)) && has_mind(stage, person_of(other))) {
      Dice dice = stage.dice(person_of(one), "talk").of(world.key(other));
      talk(wits, {one, other, meeting.place, meeting.id, company}, dice);
      talk(wits, {other, one, meeting.place, meeting.id, company}, dice);
    }
  }

  /// Lets the witnesses of new happenings know, and has everyone act on what they have learned.
  void settle(const Stage& stage) {
    copy_happenings(settled);
    const std::size_t heard = tidings.size();
    newsdesk.publish(wits, scene, std::exchange(settled, wits.log.last()), tidings);
    for (std::size_t n = heard; n < tidings.size(); ++n) {
      take_in_news(stage, wits, tidings[n], {});
    }
    for (const minds::Happening& happening : happenings) {
      follow_up(stage, happening);
    }
    for (const minds::Tidings& news : tidings) {
      act_on_news(stage, news);
    }
    tidings.clear();
  }

  void follow_up(const Stage& stage, const minds::Happening& happening) {
    const auto party = [&](std::size_t position) { return person_of(happening.parties[position]); };
    if (happening.kind == lie_exposed && stage.is_adult(party(0))) {
      take_offence(stage, party(0), party(1), "lie", stage.rules.grudges.slight, {trigger(happening.id)});
    } else if (happening.kind == discovery) {
      find_out(wits, party(0), stage.town.residents[party(1)].affair.event, happening.id);
    }
  }

  [[nodiscard]] bool is_unsettled() const {
    const std::span<const minds::Happening> all = scene.happenings(wits.log.now());
    return !tidings.empty() || (!all.empty() && all.back().id > settled);
  }
};

Knowledge::Knowledge(const Content& content, const Town& town, const minds::Minds& minds, const minds::Scene& scene,
                     Recorder& log)
    : data_(std::make_unique<Data>(content, town, minds, scene, log)) {}

Knowledge::~Knowledge() = default;

const KnowledgeTuning& Knowledge::tuning() const { return data_->tuning; }

void Knowledge::begin_timestep(const Stage& stage) {
  const KnowledgeMode mode = stage.knowledge.mode;
  data_->is_active = mode == KnowledgeMode::always ||
                     (mode == KnowledgeMode::final_week && stage.today >= stage.rules.time.final_week_from);
  if (data_->is_active && stage.town.settlement && !std::exchange(data_->laws_are_recorded, true)) {
    awaken(data_->wits);
  }
  data_->settled = stage.log.last();
}

void Knowledge::end_timestep(const Stage& stage, std::optional<Occasion> occasion,
                             std::span<const Gathering> gatherings) {
  Data& data = *data_;
  data.world.look_again(stage, gatherings);
  if (!data.is_active || !stage.minds.awake()) {
    return;
  }
  if (occasion) {
    data.live_through(stage, *occasion, gatherings);
  }
  // What people do about news is news in its turn.
  while (data.is_unsettled()) {
    data.settle(stage);
    data.world.look_again(stage, gatherings);
  }
}

}  // namespace hearsay::town
