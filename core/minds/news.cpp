#include "core/minds/news.h"

#include <algorithm>

namespace hearsay::minds {

bool Story::is_known_to(Entity person) const { return std::ranges::binary_search(knowers, person.number); }

bool Story::involves(Entity person) const { return std::ranges::find(parties, Value{person}) != parties.end(); }

const Story* News::story(EventId event, Date today) const {
  const auto found = stories_.find(event);
  return found == stories_.end() || found->second.stale < today ? nullptr : &found->second;
}

std::span<const Headline> News::headlines(Entity person) const {
  return person.number < headlines_.size() ? headlines_[person.number] : std::span<const Headline>{};
}

void News::apply(const Witnessing& witnessing, const Stamp& stamp) {
  while (!expiries_.empty() && expiries_.begin()->first < stamp.time.date) {
    stories_.erase(expiries_.begin()->second);
    expiries_.erase(expiries_.begin());
  }
  Story& story = stories_[witnessing.event];
  if (!story.event) {
    const auto tale = witnessing.tale.members();
    story = {.event = witnessing.event,
             .topic = witnessing.topic,
             .secret = witnessing.secret,
             .stale = witnessing.stale,
             .tale = {tale.begin(), tale.end()},
             .parties = {witnessing.parties.values().begin(), witnessing.parties.values().end()}};
    expiries_.emplace(story.stale, story.event);
  }
  for (std::size_t n = 0; n < witnessing.witness.size(); ++n) {
    learn(story, witnessing.witness[n],
          {.event = story.event,
           .source = stamp.id,
           .stale = story.stale,
           .steps = (1U << story.tale.size()) - 1,
           .interest = static_cast<std::uint8_t>(witnessing.interest[n]),
           .is_secret = story.secret},
          stamp.time.date);
  }
}

void News::apply(const Gossip& gossip, const Stamp& stamp) {
  Story& story = stories_.at(gossip.event);
  std::uint32_t steps = 0;
  for (const EventId step : gossip.tale.members()) {
    steps |= 1U << static_cast<unsigned>(std::ranges::find(story.tale, step) - story.tale.begin());
  }
  learn(story, gossip.listener,
        {.blamed = gossip.blamed,
         .event = story.event,
         .source = stamp.id,
         .stale = story.stale,
         .steps = steps,
         .interest = static_cast<std::uint8_t>(gossip.interest),
         .is_secret = story.secret,
         .in_confidence = gossip.in_confidence},
        stamp.time.date);
}

void News::close_mind(Entity person) {
  if (person.number < headlines_.size()) {
    headlines_[person.number] = std::vector<Headline>{};
  }
}

void News::learn(Story& story, Entity person, const Headline& headline, Date today) {
  story.knowers.insert(std::ranges::lower_bound(story.knowers, person.number), person.number);

  headlines_.resize(std::max<std::size_t>(headlines_.size(), person.number + 1));
  std::vector<Headline>& list = headlines_[person.number];
  std::erase_if(list, [&](const Headline& old) { return old.stale < today; });
  // Of two that are equally interesting, the newer goes first.
  list.insert(std::ranges::lower_bound(list, headline.interest, std::greater{}, &Headline::interest), headline);
  list.resize(std::min(list.size(), most_headlines));
}

}  // namespace hearsay::minds
