#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "query/curate/export/dossier.h"
#include "query/curate/map.h"

namespace hearsay::curate {

/// Where a page's links lead. An empty address is no link.
struct Addresses {
  std::function<std::string(Entity)> entity = [](Entity /*entity*/) { return std::string{}; };
  std::function<std::string(EventId)> event = [](EventId /*event*/) { return std::string{}; };
};

class HtmlMarkup final : public Markup {
 public:
  explicit HtmlMarkup(Addresses addresses) : addresses_(std::move(addresses)) {}

  [[nodiscard]] std::string heading(int level, std::string_view text) const override;
  [[nodiscard]] std::string paragraph(std::span<const Sentence> sentences) const override;
  [[nodiscard]] std::string list(std::span<const Phrase> items) const override;
  [[nodiscard]] std::string start_timeline() const override;
  [[nodiscard]] std::string timeline_row(const Event& event, std::string_view when,
                                         const Phrase& sentence) const override;
  [[nodiscard]] std::string end_timeline() const override;

  [[nodiscard]] std::string words(const Phrase& phrase) const;
  [[nodiscard]] std::string name(const Named& named) const;
  /// Nested lists.
  [[nodiscard]] std::string tree(std::span<const Branch> branches) const;
  /// An inline SVG, and its legend.
  [[nodiscard]] std::string map(const Map& map) const;

 private:
  Addresses addresses_;
};

/// A link around HTML, or just the HTML if the address is empty.
std::string html_link(std::string_view address, std::string_view html);
std::string_view style_sheet();
/// A page as far as its body. `style` is HTML.
std::string start_page(std::string_view title, std::string_view style);
inline constexpr std::string_view end_page = "</body>\n</html>\n";

}  // namespace hearsay::curate
