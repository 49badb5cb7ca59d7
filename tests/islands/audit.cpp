#include "tests/islands/audit.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

#include "tests/islands/worlds.h"

namespace hearsay::test {
namespace {

class IslandsAuditor {
 public:
  explicit IslandsAuditor(const History& history) : history_(history) {
    follow_moves();
    check_meetings();
    follow_knowledge();
    check_uses_of_knowledge();
  }

  std::vector<std::string> run() {
    history_.scan({}, [&](const Event& event) {
      event_ = &event;
      const auto [first, last] = checks_.equal_range(history_.catalog()[event.kind].name);
      std::for_each(first, last, [](const auto& check) { check.second(); });
      return faults_.size() < 10;
    });
    return faults_;
  }

 private:
  struct Word {
    EventId evidence;
    Value whereabouts;
    Value killer;
    bool dead = false;
    double year = 0;
  };
  struct Move {
    Value from;
    EventId event;
  };

  void on(std::initializer_list<const char*> kinds, const std::function<void()>& check) {
    for (const char* kind : kinds) {
      invariant(static_cast<bool>(history_.catalog().find_kind(kind)), "the audit names only kinds that exist");
      checks_.emplace(kind, check);
    }
  }
  [[nodiscard]] Value get(std::string_view field) const { return value_in(history_, *event_, field); }
  [[nodiscard]] std::span<const Value> all(std::string_view field) const { return values_in(history_, *event_, field); }
  [[nodiscard]] bool cites(EventId cause) const { return std::ranges::count(event_->causes, cause, &Cause::event) > 0; }
  void require(bool holds, std::string_view what) {
    if (!holds) {
      faults_.push_back(
          fmt::format("event {} ({}): {}", event_->id.number, history_.catalog()[event_->kind].name, what));
    }
  }
  void require_at(Value person, Value site) {
    require(!dead_.contains(person) && at_[person] == site, "someone is not there");
  }

  void move(std::span<const Value> people, Value from, Value to) {
    for (const Value person : people) {
      require_at(person, from);
      at_[person] = to;
      moved_[person] = {from, event_->id};
    }
  }
  [[nodiscard]] std::vector<Value> everyone_at(Value site) const {
    std::vector<Value> people;
    for (const auto& [person, where] : at_) {
      if (where == site && !dead_.contains(person)) {
        people.push_back(person);
      }
    }
    return people;
  }

  void follow_moves() {
    on({"birth"}, [this] {
      require_at(get("mother"), get("place"));
      at_[get("person")] = get("place");
    });
    on({"death"}, [this] { require(dead_.try_emplace(get("person"), event_->id).second, "a second death"); });
    on({"trek"}, [this] {
      require(island_of_[get("from")] == island_of_[get("to")], "a walk across the sea");
      move(all("person"), get("from"), get("to"));
      move(all("companions"), get("from"), get("to"));
    });
    on({"founding"}, [this] { island_of_[get("settlement")] = get("island"); });
    on({"island_forming"}, [this] { island_of_[wilds_on(get("island"))] = get("island"); });
    on({"embarkation"}, [this] { move(all("passengers"), get("settlement"), get("ship")); });
    on({"landing"}, [this] {
      move(all("passengers"), get("ship"), get("settlement"));
      require(everyone_at(get("ship")).empty(), "someone is left aboard");
    });
    on({"stranding", "marooning"}, [this] { move(all("people"), get("ship"), wilds_on(get("island"))); });
    on({"annexation"}, [this] {
      move(everyone_at(get("annexed")), get("annexed"), get("settlement"));
      annexed_by_[get("annexed")] = get("settlement");
    });
    on({"dereliction"}, [this] { require(everyone_at(get("ship")).empty(), "a ghost ship has a crew"); });
    on({"abandonment"}, [this] { require(everyone_at(get("settlement")).empty(), "a ghost town has people"); });
  }
  [[nodiscard]] Value wilds_on(Value island) const {
    return Entity{history_.catalog().find_entity_type("wilderness"), island.entity().number};
  }

  void together(const char* kind, const char* one, const char* others) {
    on({kind}, [=, this] {
      require(!dead_.contains(get(one)), "the dead act");
      for (const Value other : all(others)) {
        require_at(other, at_[get(one)]);
      }
    });
  }
  void check_meetings() {
    together("interaction", "actor", "target");
    together("marriage", "spouses", "spouses");
    together("courtship", "person", "other");
    together("pregnancy", "mother", "father");
    together("affair", "person", "lover");
    together("attack", "attacker", "victim");
    together("killing", "killer", "victim");
    together("mutiny", "leader", "captain");
    together("mutiny", "leader", "conspirators");
    together("illness", "person", "carrier");
    together("vigil", "person", "visitors");
    together("reunion", "person", "other");
    together("statement", "speaker", "listener");
    together("adoption", "person", "model");
    together("acquisition", "person", "model");
  }

  [[nodiscard]] Word word_claimed() const {
    Word word{.evidence = event_->id};
    for (std::size_t n = 0; n < all("facet").size(); ++n) {
      const std::string_view facet = history_.symbols()[all("facet")[n].text()];
      const Value value = all("value")[n];
      word.whereabouts = facet == "whereabouts" ? value : word.whereabouts;
      word.killer = facet == "killer" ? value : word.killer;
      word.year = facet == "last_known_year" ? value.number() : word.year;
      word.dead = word.dead || (facet == "status" && history_.symbols()[value.text()] == "dead");
    }
    return word;
  }

  /// They are in one place, or one of them has just left the other, or the killer has just confessed.
  void check_observation() {
    const Value observer = get("observer");
    const Value subject = get("subject");
    const Word word = word_claimed();
    const auto just_left = [&](Value one, Value other) {
      return cites(moved_[one].event) && moved_[one].from == at_[other];
    };
    require(word.whereabouts == at_[subject] && word.dead == dead_.contains(subject), "an observation is false");
    require(!word.killer.present() || word.killer == killer_of_[subject], "the wrong killer is seen");
    if (cites(confession_)) {
      require_at(observer, at_[word.killer]);
    } else {
      require(!word.dead || cites(dead_[subject]), "a death is seen late");
      require(!word.killer.present() || !secrets_.contains(subject), "a secret killing is seen");
      require(at_[observer] == at_[subject] || just_left(observer, subject) || just_left(subject, observer),
              "seen from afar");
    }
    known_[{observer, subject}] = word;
  }

  void check_statement() {
    const Word said = word_claimed();
    const Word& held = known_[{get("speaker"), get("subject")}];
    require(held.evidence && get("source") == Value{held.evidence} && cites(held.evidence),
            "the speaker has no such source");
    require(said.whereabouts == held.whereabouts && said.dead == held.dead && said.year == held.year &&
                (!said.killer.present() || said.killer == held.killer),
            "the speaker says more than they know");
    known_[{get("listener"), get("subject")}] = said;
  }

  void check_examination() {
    Value place = artifact_at_[get("artifact")];
    while (annexed_by_.contains(place)) {
      place = annexed_by_[place];
    }
    require_at(get("observer"), place);
    require(inscribed_.contains({get("artifact"), get("subject")}), "the artifact does not name them");
    known_[{get("observer"), get("subject")}] = word_claimed();
  }

  void follow_knowledge() {
    on({"killing"}, [this] {
      killer_of_[get("victim")] = get("killer");
      if (!get("seen").truth()) {
        secrets_.insert(get("victim"));
      }
    });
    on({"confession"}, [this] { confession_ = event_->id; });
    on({"burial"}, [this] {
      artifact_at_[get("artifact")] = get("place");
      inscribed_.insert({get("artifact"), get("person")});
    });
    on({"manifest"}, [this] {
      for (const Value person : everyone_at(get("place"))) {
        inscribed_.insert({get("artifact"), person});
      }
    });
    on({"salvage"}, [this] {
      require(island_of_[at_[get("finder")]] == get("island"), "found from afar");
      artifact_at_[get("artifact")] = at_[get("finder")];
    });
    on({"observation"}, [this] { check_observation(); });
    on({"statement"}, [this] { check_statement(); });
    on({"examination"}, [this] { check_examination(); });
    on({"forgetting"}, [this] { known_.erase({get("owner"), get("subject")}); });
  }

  const Word& cited_word(std::string_view owner, std::string_view subject) {
    const Word& word = known_[{get(owner), get(subject)}];
    require(cites(word.evidence), "it does not cite what they know");
    return word;
  }
  void check_uses_of_knowledge() {
    on({"grief"}, [this] { require(cited_word("person", "other").dead, "grief without news"); });
    on({"vow_end"}, [this] { require(cited_word("avenger", "killer").dead, "a vow ends without news"); });
    on({"vow"}, [this] { require(cited_word("avenger", "victim").killer == get("killer"), "a feud without news"); });
    on({"worry"}, [this] {
      const Word& word = cited_word("person", "other");
      require(!word.dead && word.whereabouts == get("last_known"), "worry that is not what they believe");
    });
    // Whoever was parted from a spouse is not free until they have news or give up, even if the spouse has died.
    on({"parting"}, [this] {
      const std::string_view bond = history_.symbols()[get("bond").text()];
      if (bond == "wife" || bond == "husband") {
        awaited_[get("person")] = get("other");
      }
    });
    on({"reunion", "grief", "giving_up"}, [this] {
      if (awaited_[get("person")] == get("other")) {
        awaited_.erase(get("person"));
      }
    });
    on({"marriage"}, [this] {
      require(!awaited_[all("spouses")[0]].present() && !awaited_[all("spouses")[1]].present(),
              "a widow knows too soon");
    });
  }

  const History& history_;
  const Event* event_ = nullptr;
  std::multimap<std::string, std::function<void()>> checks_;
  std::vector<std::string> faults_;

  absl::flat_hash_map<Value, Value> at_;
  absl::flat_hash_map<Value, Move> moved_;
  absl::flat_hash_map<Value, EventId> dead_;
  absl::flat_hash_map<Value, Value> island_of_;
  absl::flat_hash_map<Value, Value> annexed_by_;
  absl::flat_hash_map<Value, Value> artifact_at_;
  absl::flat_hash_map<Value, Value> killer_of_;
  absl::flat_hash_map<Value, Value> awaited_;
  absl::flat_hash_set<Value> secrets_;
  absl::flat_hash_set<std::pair<Value, Value>> inscribed_;
  absl::flat_hash_map<std::pair<Value, Value>, Word> known_;
  EventId confession_;
};

}  // namespace

std::vector<std::string> audit_islands(const History& history) { return IslandsAuditor{history}.run(); }

}  // namespace hearsay::test
