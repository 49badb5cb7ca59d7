#include "cli/explorer/shapes.h"

#include "core/log/notation.h"

namespace hearsay::cli::explorer {

std::string dumped(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::int64_t tick_of(Time time, const Catalog& catalog) {
  return catalog.clock == Clock::steps ? time.step : time.date.days_since_1970;
}

Json named_json(const curate::Named& named, const Catalog& catalog) {
  return {{"text", named.name}, {"entity", to_string(named.entity, catalog)}};
}

Json phrase_json(const curate::Phrase& phrase, const Catalog& catalog) {
  return array_of(phrase.parts, [&](const curate::Phrase::Part& part) {
    const bool is_name = part.entity && part.use != curate::Phrase::Use::pronoun;
    return is_name ? named_json({part.entity, part.text}, catalog) : Json{{"text", part.text}};
  });
}

Json line_json(const curate::Reader& reader, const Event& event) {
  const Catalog& catalog = reader.catalog();
  return {{"id", event.id.number},
          {"kind", catalog[event.kind].name},
          {"tick", tick_of(event.time, catalog)},
          {"when", reader.narrator().when(event.time)},
          {"words", phrase_json(reader.narrator().clause(event).as_sentence(), catalog)}};
}

Json tale_json(const curate::Tale& tale, const Catalog& catalog) {
  const auto sentence_json = [&](const curate::Sentence& sentence) {
    return Json{{"words", phrase_json(sentence.words, catalog)},
                {"events", array_of(sentence.events, std::mem_fn(&EventId::number))}};
  };
  return array_of(tale.paragraphs, [&](const auto& paragraph) { return array_of(paragraph, sentence_json); });
}

}  // namespace hearsay::cli::explorer
