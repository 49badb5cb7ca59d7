#include "core/log/sentence_template.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace hearsay {
namespace {

class SentenceParser {
 public:
  using Form = SentenceTemplate::Form;

  SentenceParser(std::string_view sentence, std::span<const Field> fields, const Catalog& catalog, Place place)
      : text_(sentence), fields_(fields), catalog_(&catalog), place_(std::move(place)) {}

  SentenceTemplate parse() {
    SentenceTemplate parsed{.stretches = {{}}};
    const std::string_view clause = text_.substr(0, text_.size() - (text_.ends_with('.') ? 1 : 0));
    while (at_ < clause.size()) {
      const char mark = clause[at_];
      if (mark == '[' || mark == ']') {
        if (parsed.stretches.back().is_optional == (mark == '[')) {
          throw Error{fmt::format("the sentence has a '{}' with no partner", mark), "Optional parts do not nest.",
                      place_};
        }
        parsed.stretches.push_back({.is_optional = mark == '['});
        ++at_;
      } else {
        parsed.stretches.back().pieces.push_back(mark == '{' ? slot() : words(clause));
      }
    }
    if (parsed.stretches.back().is_optional) {
      throw Error{"the sentence has a '[' that is never closed", {}, place_};
    }
    return parsed;
  }

 private:
  SentenceTemplate::Piece words(std::string_view clause) {
    std::string text{clause.substr(at_, clause.find_first_of("{[]", at_) - at_)};
    if (at_ == (clause.starts_with('[') ? 1 : 0)) {
      text.front() = absl::ascii_tolower(static_cast<unsigned char>(text.front()));
    }
    at_ += text.size();
    return {.text = std::move(text)};
  }

  SentenceTemplate::Piece slot() {
    const std::size_t close = text_.find('}', at_);
    if (close == std::string_view::npos) {
      throw Error{"the sentence has a '{' that is never closed", {}, place_};
    }
    const auto [path, form] = split_at(text_.substr(at_ + 1, close - at_ - 1), ':');
    const bool is_field = std::ranges::find(fields_, path, &Field::name) != fields_.end();
    SentenceTemplate::Piece piece{.form = form == "verbs" ? Form::claims_as_verbs : Form::claims};
    if (is_field || path != "claims") {
      const auto [field, attribute] = is_field ? std::pair{path, std::string_view{}} : split_at(path, '.');
      piece = {.form = form_named(form), .text = checked_attribute(attribute), .field = field_named(field)};
    }
    at_ = close + 1;
    return piece;
  }

  static std::pair<std::string_view, std::string_view> split_at(std::string_view text, char mark) {
    const std::size_t found = std::min(text.find(mark), text.size());
    return {text.substr(0, found), text.substr(std::min(found + 1, text.size()))};
  }

  [[nodiscard]] std::size_t field_named(std::string_view name) const {
    const auto found = std::ranges::find(fields_, name, &Field::name);
    if (found == fields_.end()) {
      throw unknown_name("field", name, names_in(fields_), place_);
    }
    return found - fields_.begin();
  }

  [[nodiscard]] std::string checked_attribute(std::string_view name) const {
    if (!name.empty() && !catalog_->find_attribute(name)) {
      throw unknown_name("attribute", name, names_in(catalog_->facts()), place_);
    }
    return std::string{name};
  }

  [[nodiscard]] Form form_named(std::string_view name) const {
    const std::vector<std::string> names{"a", "they", "them", "their"};
    const auto found = std::ranges::find(names, name);
    if (name.empty()) {
      return Form::value;
    }
    if (found == names.end()) {
      throw unknown_name("form", name, names, place_);
    }
    return std::array{Form::with_article, Form::they, Form::them, Form::their}[found - names.begin()];
  }

  std::string_view text_;
  std::span<const Field> fields_;
  const Catalog* catalog_;
  Place place_;
  std::size_t at_ = 0;
};

}  // namespace

SentenceTemplate parse_sentence(std::string_view sentence, std::span<const Field> fields, const Catalog& catalog,
                                Place place) {
  return SentenceParser{sentence, fields, catalog, std::move(place)}.parse();
}

}  // namespace hearsay
