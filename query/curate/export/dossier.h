#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "query/curate/export/formats.h"
#include "query/curate/profile.h"
#include "query/curate/prose.h"

namespace hearsay::curate {

/// How a document is spelled: in Markdown, or in HTML. Each gives the text to write.
class Markup {
 public:
  virtual ~Markup() = default;

  [[nodiscard]] virtual std::string heading(int level, std::string_view text) const = 0;
  [[nodiscard]] virtual std::string paragraph(std::span<const Sentence> sentences) const = 0;
  [[nodiscard]] virtual std::string list(std::span<const Phrase> items) const = 0;
  [[nodiscard]] virtual std::string start_timeline() const = 0;
  [[nodiscard]] virtual std::string timeline_row(const Event& event, std::string_view when,
                                                 const Phrase& sentence) const = 0;
  [[nodiscard]] virtual std::string end_timeline() const = 0;

  [[nodiscard]] std::string note(std::string_view text) const;
  [[nodiscard]] std::string tale(const Tale& tale) const;
};

/// A writer's dossier: each story's tale and cast, then a timeline of every event.
void write_dossier(const Excerpt& excerpt, const Markup& markup, Spool& out);

/// A line for each group of a profile: "Mary Hale is a friend of … Tom Hale, Ann Lee".
std::vector<Phrase> facts_in_lines(const Reader& reader, std::span<const Profile::Group> groups, Spells spells);

}  // namespace hearsay::curate
