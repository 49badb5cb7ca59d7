// One entity: what it is, its life and its mind.
#include "cli/explorer/api.h"
#include "cli/explorer/shapes.h"
#include "core/log/notation.h"
#include "query/curate/mind.h"
#include "query/curate/profile.h"
#include "query/curate/tell.h"

namespace hearsay::cli::explorer {
namespace {

Json branch_json(const curate::Branch& branch, const Catalog& catalog) {
  return {
      {"member", named_json(branch.member, catalog)},
      {"years", branch.years},
      {"spouses", array_of(branch.spouses, [&](const curate::Named& spouse) { return named_json(spouse, catalog); })},
      {"branches", array_of(branch.branches, [&](const curate::Branch& next) { return branch_json(next, catalog); })}};
}

Json ties_json(const curate::Profile::Group& group, const curate::Reader& reader) {
  const Catalog& catalog = reader.catalog();
  const auto spell_json = [&](const curate::Profile::Entry& entry) {
    const Spell spell = entry.spell;
    return Json{{"others", phrase_json(entry.others, catalog)},
                {"start", spell.start.number},
                {"from", tick_of(reader.time_of(spell.start), catalog)},
                {"to", spell.is_open() ? Json{} : Json(tick_of(reader.time_of(spell.end), catalog))}};
  };
  return {{"heading", group.heading.text()}, {"spells", array_of(group.entries, spell_json)}};
}

Entity entity_of(const Call& call) { return call.archive().facts().resolve(call.required("entity")); }

}  // namespace

std::string answer_entity(const Call& call) {
  const auto reader = call.archive().borrow_reader();
  const Catalog& catalog = reader->catalog();
  const curate::Profile profile = profile_of(*reader, entity_of(call), call.moment());
  const auto attribute_json = [&](const curate::Profile::Attribute& attribute) {
    return Json{{"name", attribute.name}, {"words", phrase_json(attribute.words, catalog)}};
  };
  return dumped({{"name", profile.subject.name},
                 {"years", profile.years},
                 {"attributes", array_of(profile.attributes, attribute_json)},
                 {"ancestors", branch_json(profile.ancestors, catalog)},
                 {"descendants", branch_json(profile.descendants, catalog)}});
}

std::string answer_life(const Call& call) {
  const auto reader = call.archive().borrow_reader();
  const Entity entity = entity_of(call);
  const curate::Profile profile = profile_of(*reader, entity, reader->history().end(), curate::Spells::ever);
  return dumped({{"tale", tale_json(curate::tell_life(*reader, entity), reader->catalog())},
                 {"ties", array_of(profile.groups,
                                   [&](const curate::Profile::Group& group) { return ties_json(group, *reader); })}});
}

std::string answer_mind(const Call& call) {
  const auto reader = call.archive().borrow_reader();
  const auto belief_json = [&](const curate::Outlook::Belief& belief) {
    return Json{{"facet", belief.facet},
                {"believed", belief.words},
                {"isFalse", belief.is_false},
                {"truth", belief.truth},
                {"evidence", belief.evidence.id.number},
                {"origin", origin_in_words(belief, *reader)}};
  };
  return dumped(
      array_of(outlook_of(*reader, entity_of(call), call.moment()).models, [&](const curate::Outlook::Model& model) {
        return Json{{"subject", named_json(model.subject, reader->catalog())},
                    {"beliefs", array_of(model.beliefs, belief_json)}};
      }));
}

}  // namespace hearsay::cli::explorer
