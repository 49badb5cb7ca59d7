#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "query/curate/export.h"
#include "query/curate/listing.h"
#include "query/curate/spool.h"

namespace hearsay::curate {

/// What one export is of.
struct Excerpt {
  const Reader& reader;
  std::optional<std::vector<Story>> stories;  ///< Each has a title. Nothing, for the whole history.
  EventSource events;                         ///< Every cause of one is among them.
  std::string title;

  /// Visits every event while the spool takes what is written.
  void each(Spool& spool, const std::function<void(const Event&)>& write) const {
    events([&](const Event& event) {
      write(event);
      return spool.drain();
    });
  }
  /// The entities in the fields of its events.
  [[nodiscard]] std::set<Entity> entities() const;
};

void write_prov(const Excerpt& excerpt, Spool& out);
void write_graphml(const Excerpt& excerpt, Spool& out);
void write_dot(const Excerpt& excerpt, Spool& out);
void write_gedcom(const Excerpt& excerpt, Spool& out);
void write_twee(const Excerpt& excerpt, Spool& out);
void write_markdown(const Excerpt& excerpt, Spool& out);
void write_html(const Excerpt& excerpt, Spool& out);

/// Text for an element or a quoted attribute of XML or HTML. A control character that XML forbids becomes U+FFFD.
std::string xml_text(std::string_view text);
/// Text with the punctuation in `marks`, and every control character, as numeric character references.
std::string with_references(std::string_view text, std::string_view marks);

}  // namespace hearsay::curate
