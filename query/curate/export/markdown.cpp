#include <fmt/format.h>

#include "query/curate/export/dossier.h"

namespace hearsay::curate {
namespace {

std::string markdown_text(std::string_view text) {
  constexpr std::string_view marks = "\\`*_[]<>&|#~$";
  // These begin a list or underline a heading, but only at the start of a line, or after its first number.
  const std::size_t first = text.find_first_not_of(" 0123456789");
  constexpr std::string_view openers = "-+=.)";
  std::string safe;
  for (std::size_t position = 0; position < text.size(); ++position) {
    const bool opens = position == first && openers.find(text[position]) != std::string_view::npos;
    safe += opens || marks.find(text[position]) != std::string_view::npos ? "\\" : "";
    safe += text[position];
  }
  return with_references(safe.erase(0, safe.find_first_not_of(' ')), "");
}

class MarkdownMarkup final : public Markup {
 public:
  [[nodiscard]] std::string heading(int level, std::string_view text) const override {
    return fmt::format("{} {}\n\n", std::string(level, '#'), markdown_text(text));
  }

  [[nodiscard]] std::string paragraph(std::span<const Sentence> sentences) const override {
    std::string text;
    for (const Sentence& sentence : sentences) {
      text += markdown_text(sentence.words.text());
      for (const EventId event : sentence.events) {
        text += fmt::format(" (#{})", event.number);
      }
      text += '\n';
    }
    return text + '\n';
  }

  [[nodiscard]] std::string list(std::span<const Phrase> items) const override {
    std::string text;
    for (const Phrase& item : items) {
      text += fmt::format("- {}\n", markdown_text(item.text()));
    }
    return text + '\n';
  }

  [[nodiscard]] std::string start_timeline() const override {
    return "| Event | When | What happened | Because of |\n|--:|---|---|---|\n";
  }

  [[nodiscard]] std::string timeline_row(const Event& event, std::string_view when,
                                         const Phrase& sentence) const override {
    std::vector<std::string> causes;
    for (const Cause cause : event.causes) {
      causes.push_back(fmt::format("#{} ({})", cause.event.number, name_of(cause.role)));
    }
    return fmt::format("| #{} | {} | {} | {} |\n", event.id.number, when, markdown_text(sentence.text()),
                       fmt::join(causes, ", "));
  }

  [[nodiscard]] std::string end_timeline() const override { return {}; }
};

}  // namespace

void write_markdown(const Excerpt& excerpt, Spool& out) { write_dossier(excerpt, MarkdownMarkup{}, out); }

}  // namespace hearsay::curate
