#include "query/curate/export/html.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/log/dice.h"

namespace hearsay::curate {
namespace {

constexpr double map_pixels = 800;
constexpr double least_feature_pixels = 5;

/// A colour follows from the name alone, so that it stays the same at every date.
std::string colour_of(const Map& map, const std::string& name) {
  const auto type = std::ranges::find(map.types, name, &Map::FeatureType::name);
  const std::uint64_t hash = name_hash(name) >> 32U;
  if (type->look != Map::Look::thing) {
    return type->look == Map::Look::line ? "hsl(40,6%,58%)" : fmt::format("hsl({},25%,82%)", 50 + hash % 4 * 15);
  }
  return fmt::format("hsl({},55%,{}%)", hash % 360, 36 + hash / 360 % 4 * 9);
}

}  // namespace

std::string html_link(std::string_view address, std::string_view html) {
  return address.empty() ? std::string{html} : fmt::format(R"(<a href="{}">{}</a>)", xml_text(address), html);
}

std::string_view style_sheet() {
  return R"(:root { color-scheme: light dark; --ink: #26221c; --paper: #fbf8f1; --faint: #6f675a; --link: #8a3b12; --rule: #ddd5c4; }
@media (prefers-color-scheme: dark) { :root { --ink: #e8e2d5; --paper: #1d1b18; --faint: #a39a8a; --link: #e9a470; --rule: #403b33; } }
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; font: 1.05rem/1.55 Georgia, serif; color: var(--ink); background: var(--paper); overflow-wrap: break-word; }
h1 { font-size: 1.8rem; line-height: 1.25; }
h2 { margin-top: 2.2rem; border-bottom: 1px solid var(--rule); }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
nav, footer, small, sup, th, .legend { font: 0.8rem/1.7 system-ui, sans-serif; color: var(--faint); }
nav a { margin-right: 0.8rem; }
footer { margin-top: 3rem; }
sup { font-size: 0.6rem; line-height: 0; margin-left: 0.15rem; }
table { border-collapse: collapse; width: 100%; font-size: 0.9rem; }
th, td { padding: 0.25rem 0.5rem; text-align: left; vertical-align: top; border-bottom: 1px solid var(--rule); }
td:nth-child(-n+2) { white-space: nowrap; color: var(--faint); }
tr:target { background: var(--rule); }
.tree { list-style: none; padding-left: 1.2rem; border-left: 1px solid var(--rule); }
.index { columns: 16rem; list-style: none; padding: 0; }
.legend span { display: inline-block; margin-right: 0.8rem; }
svg { max-width: 100%; height: auto; }
svg rect { stroke: var(--paper); stroke-width: 0.5; }
)";
}

std::string start_page(std::string_view title, std::string_view style) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
{}
</head>
<body>
)",
                     xml_text(title), style);
}

std::string HtmlMarkup::heading(int level, std::string_view text) const {
  return fmt::format("<h{0}>{1}</h{0}>\n", level, xml_text(text));
}

std::string HtmlMarkup::name(const Named& named) const {
  return html_link(addresses_.entity(named.entity), xml_text(named.name));
}

std::string HtmlMarkup::words(const Phrase& phrase) const {
  std::string html;
  for (const Phrase::Part& part : phrase.parts) {
    html += part.entity && part.use != Phrase::Use::pronoun ? name({part.entity, part.text}) : xml_text(part.text);
  }
  return html;
}

std::string HtmlMarkup::paragraph(std::span<const Sentence> sentences) const {
  std::string html = "<p>";
  for (const Sentence& sentence : sentences) {
    html += words(sentence.words);
    for (const EventId event : sentence.events) {
      html += fmt::format("<sup>{}</sup>", html_link(addresses_.event(event), std::to_string(event.number)));
    }
    html += '\n';
  }
  return html + "</p>\n";
}

std::string HtmlMarkup::list(std::span<const Phrase> items) const {
  std::string html = "<ul>\n";
  for (const Phrase& item : items) {
    html += fmt::format("<li>{}</li>\n", words(item));
  }
  return html + "</ul>\n";
}

std::string HtmlMarkup::start_timeline() const {
  return "<table>\n<tr><th>Event</th><th>When</th><th>What happened</th><th>Because of</th></tr>\n";
}

std::string HtmlMarkup::timeline_row(const Event& event, std::string_view when, const Phrase& sentence) const {
  std::vector<std::string> causes;
  for (const Cause cause : event.causes) {
    causes.push_back(fmt::format("{}&nbsp;<small>{}</small>",
                                 html_link(addresses_.event(cause.event), std::to_string(cause.event.number)),
                                 name_of(cause.role)));
  }
  return fmt::format("<tr id=\"e{0}\"><td>{0}</td><td>{1}</td><td>{2}</td><td>{3}</td></tr>\n", event.id.number, when,
                     words(sentence), fmt::join(causes, " "));
}

std::string HtmlMarkup::end_timeline() const { return "</table>\n"; }

std::string HtmlMarkup::tree(std::span<const Branch> branches) const {
  std::string html;
  for (const Branch& branch : branches) {
    html += fmt::format("<li>{} <small>{}</small>", name(branch.member), branch.years);
    for (const Named& spouse : branch.spouses) {
      html += " <small>m.</small> " + name(spouse);
    }
    html += tree(branch.branches) + "</li>\n";
  }
  return branches.empty() ? html : fmt::format("<ul class=\"tree\">\n{}</ul>\n", html);
}

std::string HtmlMarkup::map(const Map& map) const {
  const double extent = std::max(map.bounds.width, map.bounds.height);
  const double scale = extent > 0 ? map_pixels / extent : 0;
  std::string html =
      fmt::format(R"(<svg width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" role="img" aria-label="Map">)",
                  map.bounds.width * scale + least_feature_pixels, map.bounds.height * scale + least_feature_pixels);
  for (const auto& [thing, type, area] : map.features) {
    html += html_link(
        addresses_.entity(thing.entity),
        fmt::format(
            R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"><title>{}, {}</title></rect>)",
            (area.x - map.bounds.x) * scale, (area.y - map.bounds.y) * scale,
            std::max(area.width * scale, least_feature_pixels), std::max(area.height * scale, least_feature_pixels),
            colour_of(map, type), xml_text(thing.name), xml_text(type)));
    html += '\n';
  }
  html += "</svg>\n<p class=\"legend\">";
  for (const auto& [type, look] : map.types) {
    html += fmt::format("<span><b style=\"color:{}\">■</b> {}</span>\n", colour_of(map, type), xml_text(type));
  }
  return html + "</p>\n";
}

void write_html(const Excerpt& excerpt, Spool& out) {
  // A link may only lead to an event that the timeline has.
  std::vector<EventId> listed_events;
  excerpt.events([&](const Event& event) {
    listed_events.push_back(event.id);
    return true;
  });
  const HtmlMarkup markup{{.event = [&](EventId event) {
    return std::ranges::binary_search(listed_events, event) ? fmt::format("#e{}", event.number) : std::string{};
  }}};
  out.text += start_page(excerpt.title, fmt::format("<style>\n{}</style>", style_sheet()));
  write_dossier(excerpt, markup, out);
  out.text += end_page;
}

}  // namespace hearsay::curate
