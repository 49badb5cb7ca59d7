#include "core/town/knowledge/tuning.h"

#include "core/town/knowledge/facets.h"
#include "core/town/stage.h"

namespace hearsay::town {

KnowledgeTuning::KnowledgeTuning(const Content& content, const Catalog& catalog, Symbols& symbols) {
  constexpr double most_points = 50;
  const Node knowledge = content["knowledge"];
  mode = knowledge["mode"].choice<KnowledgeMode>();
  first_age = knowledge["first_age"].number(0, 100);
  people_noticed = knowledge["people_noticed"].whole(0, 100);
  passers_by = knowledge["passers_by"].whole(0, 100);
  ring_noticed = knowledge["ring_noticed"].probability();
  graveyard_visit = knowledge["graveyard_visit"].probability();
  secret_seen = content["gossip"]["secret_seen"].probability();
  tell_the_wronged = content["gossip"]["tell_the_wronged"].probability();
  takes_up_quarrel = content["gossip"]["takes_up_quarrel"].probability();

  const std::vector<std::string> facets = facet_names();
  const std::vector<std::string> kinds = names_in(catalog.kinds());
  for (const Node& kind : knowledge.entries("news")) {
    minds::FacetSet& told = news[KindId::from_index(kind.key_among("kind", kinds))];
    for (const Node& facet : kind.items()) {
      told |= static_cast<minds::Facet>(facet.one_of("facet", facets));
    }
  }

  const std::vector<std::string> decisions = decision_names();
  prejudices.resize(decisions.size());
  for (const Node& decision : knowledge.entries("decisions")) {
    for (const Node& facet : decision.entries()) {
      for (const Node& value : facet.entries()) {
        prejudices[decision.key_among("decision", decisions)].push_back(
            {static_cast<minds::Facet>(facet.key_among("facet", facets)), symbols.intern(value.key()),
             value.number(-most_points, most_points)});
      }
    }
  }
  scandal.resize(decisions.size());
  for (const Node& decision : content["gossip"].entries("scandal")) {
    scandal[decision.key_among("decision", decisions)] = decision.number(-most_points, most_points);
  }
}

}  // namespace hearsay::town
