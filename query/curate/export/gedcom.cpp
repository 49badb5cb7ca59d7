#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/log/notation.h"
#include "query/curate/export/formats.h"
#include "query/curate/summary.h"

// GEDCOM 5.5.1, which family-tree programs read.
namespace hearsay::curate {
namespace {

/// A line's value has no line breaks, and doubles the sign that would start a pointer.
std::string gedcom_text(std::string text) {
  std::ranges::replace_if(text, [](unsigned char letter) { return absl::ascii_iscntrl(letter); }, ' ');
  return absl::StrReplaceAll(text, {{"@", "@@"}});
}

std::string gedcom_date(Date date) {
  const YearMonthDay day = date.parts();
  if (day.year < 1) {
    return fmt::format("{:03} B.C.", 1 - day.year);
  }
  return fmt::format("{} {} {:03}", day.day, absl::AsciiStrToUpper(std::string{month_name(day.month).substr(0, 3)}),
                     day.year);
}

/// "John /Hale/ Jr.": slashes mark the surname, which is taken to be the last word that is no suffix.
std::string gedcom_name(std::string_view full_name) {
  static constexpr auto suffixes =
      std::to_array<std::string_view>({" Jr.", " Jr", " Sr.", " II", " III", " IV", " V", " VI"});
  std::string name = absl::StrReplaceAll(gedcom_text(std::string{full_name}), {{"/", "\u2215"}});
  const auto* const suffix = std::ranges::find_if(suffixes, [&](std::string_view one) { return name.ends_with(one); });
  const std::size_t end = name.size() - (suffix == suffixes.end() ? 0 : suffix->size());
  const std::size_t space = std::string_view{name}.substr(0, end).rfind(' ');
  return space == std::string::npos ? name : name.insert(end, "/").insert(space + 1, "/");
}

class GedcomWriter {
 public:
  GedcomWriter(const Excerpt& excerpt, Spool& out)
      : reader_(&excerpt.reader), kinship_(&reader_->kinship()), out_(&out), end_(reader_->history().end()) {
    choose_people(excerpt);
    gather_families();
  }

  void write() {
    out_->text += fmt::format(
        "0 HEAD\n1 SOUR HEARSAY\n1 SUBM @U1@\n1 GEDC\n2 VERS 5.5.1\n2 FORM LINEAGE-LINKED\n1 CHAR UTF-8\n1 NOTE {}\n"
        "0 @U1@ SUBM\n1 NAME Hearsay\n",
        gedcom_text(provenance_of(reader_->history())));
    for (const auto& [entity, person] : people_) {
      write_person(entity, person);
      out_->drain();
    }
    for (const auto& [partners, family] : families_) {
      write_family(partners, family);
      out_->drain();
    }
    out_->text += "0 TRLR\n";
  }

 private:
  struct Person {
    std::size_t number = 0;
    std::string families;  // Its FAMC and FAMS lines.
  };
  struct Family {
    std::size_t number = 0;
    std::vector<Spell> marriages;
    std::vector<Entity> children;
  };

  /// Those in the excerpt, with their parents, spouses and children.
  void choose_people(const Excerpt& excerpt) {
    for (const Entity entity : excerpt.entities()) {
      if (reader_->narrator().gender(entity, end_) == Gender::neuter) {
        continue;
      }
      people_[entity];
      for (const auto ties : {kinship_->parents(entity), kinship_->spouses(entity), kinship_->children(entity)}) {
        for (const Tie& tie : ties) {
          people_[tie.other];
        }
      }
    }
    std::size_t number = 0;
    for (auto& [entity, person] : people_) {
      person.number = ++number;
    }
  }

  void gather_families() {
    for (auto& [entity, person] : people_) {
      for (const Tie& tie : kinship_->spouses(entity)) {
        if (entity < tie.other && people_.contains(tie.other)) {
          family_of({entity, tie.other}).marriages.push_back(tie.spell);
        }
      }
      std::set<Entity> parents;
      for (const Tie& tie : kinship_->parents(entity)) {
        if (people_.contains(tie.other) && parents.size() < 2) {
          parents.insert(tie.other);
        }
      }
      if (!parents.empty()) {
        Family& family = family_of(parents);
        family.children.push_back(entity);
        person.families += fmt::format("1 FAMC @F{}@\n", family.number);
      }
    }
  }

  Family& family_of(const std::set<Entity>& partners) {
    const auto [found, is_new] = families_.emplace(partners, Family{families_.size() + 1});
    for (const Entity partner : is_new ? partners : std::set<Entity>{}) {
      people_.at(partner).families += fmt::format("1 FAMS @F{}@\n", found->second.number);
    }
    return found->second;
  }

  void write_dated(std::string_view tag, Date date) {
    out_->text += reader_->catalog().clock == Clock::calendar ? fmt::format("1 {}\n2 DATE {}\n", tag, gedcom_date(date))
                                                              : fmt::format("1 {} Y\n", tag);
  }

  void write_person(Entity entity, const Person& person) {
    const std::string first_name = reader_->facts().name(entity, {});
    out_->text += fmt::format("0 @I{}@ INDI\n1 NAME {}\n", person.number, gedcom_name(first_name));
    if (const std::string last_name = reader_->facts().name(entity, end_); last_name != first_name) {
      out_->text += fmt::format("1 NAME {}\n2 TYPE aka\n", gedcom_name(last_name));
    }
    out_->text +=
        fmt::format("1 SEX {}\n1 REFN {}\n", gendered(reader_->narrator().gender(entity, end_), "F", "M", "U"),
                    gedcom_text(to_string(entity, reader_->catalog())));
    const Lifespan life = kinship_->lifespan(entity);
    if (life.born) {
      write_dated("BIRT", *life.born);
    }
    if (life.death) {
      write_dated("DEAT", reader_->time_of(life.death).date);
    }
    out_->text += person.families;
  }

  void write_family(const std::set<Entity>& partners, const Family& family) {
    out_->text += fmt::format("0 @F{}@ FAM\n", family.number);
    // The format has one place of each name, so two partners of one sex still take one each.
    bool is_wife = reader_->narrator().gender(*partners.begin(), end_) == Gender::female;
    for (const Entity partner : partners) {
      out_->text += fmt::format("1 {} @I{}@\n", is_wife ? "WIFE" : "HUSB", people_.at(partner).number);
      is_wife = !is_wife;
    }
    for (const Entity child : family.children) {
      out_->text += fmt::format("1 CHIL @I{}@\n", people_.at(child).number);
    }
    for (const Spell marriage : family.marriages) {
      write_marriage(partners, marriage);
    }
  }

  void write_marriage(const std::set<Entity>& partners, Spell marriage) {
    // A couple who come into the history married were wed on no date that it knows.
    if (!marriage.start ||
        std::ranges::any_of(partners, [&](Entity one) { return came_at(one) == reader_->time_of(marriage.start); })) {
      out_->text += "1 MARR Y\n";
    } else {
      write_dated("MARR", reader_->time_of(marriage.start).date);
    }
    const auto went_then = [&](Entity partner) { return kinship_->lifespan(partner).end == marriage.end; };
    if (!marriage.is_open() && std::ranges::none_of(partners, went_then)) {
      write_dated("DIV", reader_->time_of(marriage.end).date);
    }
  }

  [[nodiscard]] std::optional<Time> came_at(Entity entity) const {
    const EventId first = kinship_->lifespan(entity).first_seen;
    return first ? std::optional{reader_->time_of(first)} : std::nullopt;
  }

  const Reader* reader_;
  const Kinship* kinship_;
  Spool* out_;
  Moment end_;
  std::map<Entity, Person> people_;
  std::map<std::set<Entity>, Family> families_;
};

}  // namespace

void write_gedcom(const Excerpt& excerpt, Spool& out) {
  if (!excerpt.reader.catalog().find_view("parent") && !excerpt.reader.catalog().find_view("spouse")) {
    throw Error{"this history has no family tree to export", "its content names no `parent` or `spouse` in [views]"};
  }
  GedcomWriter{excerpt, out}.write();
}

}  // namespace hearsay::curate
