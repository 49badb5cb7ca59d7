#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <deque>
#include <fstream>
#include <map>

#include "core/log/notation.h"
#include "query/curate/export/html.h"
#include "query/curate/summary.h"
#include "query/curate/tell.h"

namespace hearsay::curate {
namespace {

constexpr std::string_view tree_view_prefix = "tree_";
constexpr std::size_t deepest_tree = 100;  // Browsers stop nesting elements not far past this.
constexpr std::size_t most_timeline_rows = 2000;

/// A name from content, as part of a file's name that is safe on any system.
std::string file_stem(std::string_view name) {
  std::string stem;
  for (const char letter : name) {
    if (const auto byte = static_cast<unsigned char>(letter); absl::ascii_islower(byte) || absl::ascii_isdigit(byte)) {
      stem += letter;
    } else {
      stem += fmt::format("_{:02x}", byte);
    }
  }
  return stem;
}

class Encyclopedia {
 public:
  Encyclopedia(const Reader& reader, std::filesystem::path folder)
      : reader_(&reader),
        folder_(std::move(folder)),
        end_(reader.history().end()),
        markup_({.entity = [this](Entity entity) { return address_of(entity); },
                 .event = [this](EventId event) { return address_of(event); }}) {
    read_events();
    for (const Entity entity : reader.history().entities()) {
      entities_[entity.type].push_back(entity);
    }
    for (const auto& [view, fact] : reader.catalog().views) {
      if (view.starts_with(tree_view_prefix) && reader.catalog().find_view(view)) {
        trees_.emplace(view.substr(tree_view_prefix.size()),
                       Kinship{reader.facts(), reader.catalog().find_view(view), {}});
      }
    }
    navigation_ = navigation();
  }

  void write(const OnProgress& on_progress) {
    save("style.css", style_sheet());
    write_front_page();
    if (reader_->catalog().find_view("parent")) {
      write_page("families.html", "Families", forest(reader_->kinship()));
    }
    for (const auto& [name, kinship] : trees_) {
      write_page(page_of_tree(name), title_of_tree(name), forest(kinship));
    }
    double written = 0;
    for (const auto& [type, entities] : entities_) {
      write_index(type, entities);
      for (const Entity entity : entities) {
        write_entry(entity);
        if (on_progress) {
          on_progress(++written / static_cast<double>(reader_->history().entities().size()));
        }
      }
    }
  }

 private:
  void read_events() {
    reader_->history().scan({.kinds = notable_kinds(reader_->catalog())}, [&](const Event& event) {
      Entity host;
      for (const Entity entity : entities_in(event, reader_->catalog())) {
        std::vector<std::size_t>& about = events_about_[entity];
        about.push_back(events_.size());
        host = !host && about.size() <= most_timeline_rows ? entity : host;
      }
      events_.emplace_back(event);
      ids_.push_back(event.id);
      hosts_.push_back(host);
      return true;
    });
  }

  [[nodiscard]] std::optional<std::size_t> position_of(EventId event) const {
    const auto found = std::ranges::lower_bound(ids_, event);
    return found != ids_.end() && *found == event ? std::optional<std::size_t>{found - ids_.begin()} : std::nullopt;
  }

  [[nodiscard]] const std::string& name_of(EntityType type) const { return reader_->catalog().entity_types().at(type); }
  [[nodiscard]] std::string title_of(EntityType type) const { return capitalised(plural_of(spaced(name_of(type)))); }
  [[nodiscard]] std::string page_of(EntityType type) const {
    return fmt::format("{}-index.html", file_stem(name_of(type)));
  }
  [[nodiscard]] std::string page_of(Entity entity) const {
    return fmt::format("{}-{}.html", file_stem(name_of(entity.type)), entity.number);
  }
  static std::string page_of_tree(std::string_view name) { return fmt::format("{}-tree.html", file_stem(name)); }
  static std::string title_of_tree(std::string_view name) { return "Tree of " + spaced(name); }

  /// A page does not link to itself.
  [[nodiscard]] std::string address_of(Entity entity) const { return entity == subject_ ? "" : page_of(entity); }
  [[nodiscard]] std::string address_of(EventId event) const {
    const std::optional<std::size_t> position = position_of(event);
    return position && hosts_[*position] ? fmt::format("{}#e{}", address_of(hosts_[*position]), event.number) : "";
  }

  [[nodiscard]] std::string navigation() const {
    std::string html = html_link("index.html", "Front page");
    for (const auto& [type, entities] : entities_) {
      html += '\n' + html_link(page_of(type), xml_text(title_of(type)));
    }
    html += reader_->catalog().find_view("parent") ? '\n' + html_link("families.html", "Family trees") : "";
    for (const auto& [name, kinship] : trees_) {
      html += '\n' + html_link(page_of_tree(name), xml_text(title_of_tree(name)));
    }
    return fmt::format("<nav>{}</nav>\n", html);
  }

  void save(std::string_view file, std::string_view text) const {
    std::ofstream out{folder_ / file, std::ios::binary};
    if (!(out << text).flush()) {
      throw Error{
          fmt::format("cannot write '{}': {}", (folder_ / file).string(), std::generic_category().message(errno))};
    }
  }

  void write_page(std::string_view file, std::string_view title, std::string_view body) const {
    save(file, fmt::format("{}{}{}{}<footer>From Hearsay: {}.</footer>\n{}",
                           start_page(title, R"(<link rel="stylesheet" href="style.css">)"), navigation_,
                           markup_.heading(1, title), body, xml_text(provenance_of(reader_->history())), end_page));
  }

  void write_front_page() const {
    std::string body;
    if (const Map map = map_at(*reader_, end_); !map.features.empty()) {
      body += markup_.heading(2, "The map, as of " + reader_->narrator().when(end_.time)) + markup_.map(map);
    }
    body += markup_.heading(2, "A chronicle") + markup_.tale(tell_history(*reader_));
    write_page("index.html", "Encyclopedia", body);
  }

  void write_index(EntityType type, std::span<const Entity> entities) const {
    std::multimap<std::string, Entity> by_name;
    for (const Entity entity : entities) {
      by_name.emplace(reader_->facts().name(entity, end_), entity);
    }
    std::string items;
    for (const auto& [name, entity] : by_name) {
      items += fmt::format("<li>{} <small>{}</small></li>\n", markup_.name({entity, name}),
                           years_of(*reader_, entity, end_));
    }
    write_page(page_of(type), title_of(type), fmt::format("<ul class=\"index\">\n{}</ul>\n", items));
  }

  [[nodiscard]] std::string forest(const Kinship& kinship) const {
    return markup_.tree(family_forest(*reader_, kinship, end_, deepest_tree));
  }

  [[nodiscard]] std::string lines_of(const Kinship& kinship, Entity entity) const {
    constexpr std::size_t generations = 3;
    std::string html;
    for (const Line line : {Line::ancestors, Line::descendants}) {
      const Branch tree = family_tree(*reader_, kinship, entity, line, end_, generations);
      if (!tree.branches.empty()) {
        html += markup_.heading(2, line == Line::ancestors ? "Ancestors" : "Descendants") + markup_.tree({&tree, 1});
      }
    }
    return html;
  }

  [[nodiscard]] std::string facts_of(Entity entity) const {
    std::vector<Phrase> lines;
    for (const Profile::Attribute& attribute : attributes_of(*reader_, entity, end_)) {
      lines.emplace_back().add(capitalised(spaced(attribute.name)) + ": ");
      lines.back().add(attribute.words);
    }
    const std::vector<Phrase> facts =
        facts_in_lines(*reader_, groups_of(*reader_, entity, end_, Spells::ever), Spells::ever);
    lines.insert(lines.end(), facts.begin(), facts.end());
    return lines.empty() ? "" : markup_.heading(2, "Facts") + markup_.list(lines);
  }

  [[nodiscard]] std::string timeline_of(std::span<const std::size_t> positions) const {
    std::string html = markup_.heading(2, "Timeline") + markup_.start_timeline();
    for (const std::size_t position : positions.first(std::min(positions.size(), most_timeline_rows))) {
      const Event event = events_[position].view();
      html += markup_.timeline_row(event, reader_->narrator().when(event.time),
                                   reader_->narrator().clause(event).as_sentence());
    }
    html += markup_.end_timeline();
    if (positions.size() > most_timeline_rows) {
      html += markup_.note(fmt::format("And {} more.", with_commas(positions.size() - most_timeline_rows)));
    }
    return positions.empty() ? "" : html;
  }

  void write_entry(Entity entity) {
    subject_ = entity;
    const std::vector<std::size_t>& about = events_about_[entity];
    std::set<std::size_t> positions{about.begin(), about.end()};
    for (const EventId parting : partings(*reader_, entity)) {
      if (const std::optional<std::size_t> position = position_of(parting)) {
        positions.insert(*position);
      }
    }
    std::vector<Event> candidates(positions.size());
    std::ranges::transform(positions, candidates.begin(),
                           [&](std::size_t position) { return events_[position].view(); });
    const Tale life = tell_life(*reader_, entity, candidates, usual_life_length);
    std::string body = markup_.tale(life) + lines_of(reader_->kinship(), entity);
    for (const auto& [name, kinship] : trees_) {
      body += lines_of(kinship, entity);
    }
    write_page(page_of(entity), life.title, body + facts_of(entity) + timeline_of(about));
    subject_ = {};
  }

  const Reader* reader_;
  std::filesystem::path folder_;
  Moment end_;
  Entity subject_;  // Of the page that is being written, if it has one.
  HtmlMarkup markup_;
  std::deque<OwnedEvent> events_;
  std::vector<EventId> ids_;
  std::vector<Entity> hosts_;  // By event: the entity whose timeline links to that event lead to.
  std::map<Entity, std::vector<std::size_t>> events_about_;
  std::map<EntityType, std::vector<Entity>> entities_;
  std::map<std::string, Kinship> trees_;
  std::string navigation_;
};

}  // namespace

void export_encyclopedia(const Reader& reader, const std::filesystem::path& folder, const OnProgress& on_progress) {
  std::error_code problem;
  std::filesystem::create_directories(folder, problem);
  if (problem) {
    throw Error{fmt::format("cannot make the folder '{}': {}", folder.string(), problem.message())};
  }
  if (!std::filesystem::is_empty(folder)) {
    throw Error{fmt::format("'{}' already holds something", folder.string()), "name a folder that is new or empty"};
  }
  Encyclopedia{reader, folder}.write(on_progress);
}

}  // namespace hearsay::curate
