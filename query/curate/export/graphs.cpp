#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <array>
#include <map>

#include "core/log/notation.h"
#include "query/curate/export/formats.h"
#include "query/curate/records.h"
#include "query/curate/summary.h"

// Boost.Graph can write both of these, but only from a graph that is all in memory.
namespace hearsay::curate {
namespace {

/// Declares a GraphML key for each name that a field has, and gives their numbers.
std::map<std::string, std::size_t> declare_field_keys(const Catalog& catalog, Spool& out) {
  std::map<std::string, std::size_t> keys;
  for (const Kind& kind : catalog.kinds()) {
    for (const Field& field : kind.fields) {
      if (keys.emplace(field.name, keys.size()).second) {
        out.text += fmt::format("<key id=\"f{}\" for=\"node\" attr.name=\"{}\" attr.type=\"string\"/>\n",
                                keys[field.name], xml_text(field.name));
      }
    }
  }
  return keys;
}

std::string graphml_data(std::string_view key, std::string_view text) {
  return fmt::format(R"(<data key="{}">{}</data>)", key, xml_text(text));
}

/// Graphviz reads both backslash escapes and HTML's references in a label.
std::string dot_text(std::string_view text) {
  return absl::StrReplaceAll(with_references(text, "&"), {{"\\", "\\\\"}, {"\"", "\\\""}});
}

std::string wrapped_label(std::string_view sentence) {
  constexpr std::size_t line_length = 36;
  std::string label;
  while (true) {
    const std::size_t space = sentence.find(' ', line_length);
    label += dot_text(sentence.substr(0, space));
    if (space == std::string_view::npos) {
      return label;
    }
    label += "\\n";
    sentence.remove_prefix(space + 1);
  }
}

}  // namespace

void write_graphml(const Excerpt& excerpt, Spool& out) {
  const History& history = excerpt.reader.history();
  const Catalog& catalog = history.catalog();
  out.text += R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="seed" for="graph" attr.name="seed" attr.type="string"/>
<key id="digest" for="graph" attr.name="digest" attr.type="string"/>
<key id="role" for="edge" attr.name="role" attr.type="string"/>
<key id="kind" for="node" attr.name="kind" attr.type="string"/>
<key id="date" for="node" attr.name="date" attr.type="string"/>
<key id="step" for="node" attr.name="step" attr.type="long"/>
<key id="text" for="node" attr.name="_text" attr.type="string"/>
)";
  const std::map<std::string, std::size_t> keys = declare_field_keys(catalog, out);
  out.text += fmt::format("<graph edgedefault=\"directed\">\n{}{}\n",
                          graphml_data("seed", std::to_string(history.manifest().seed)),
                          graphml_data("digest", to_string(history.head().digest)));
  JsonRecords records{history};
  excerpt.each(out, [&](const Event& event) {
    const Kind& kind = catalog[event.kind];
    out.text += fmt::format("<node id=\"{}\">{}", event.id.number, graphml_data("kind", kind.name));
    out.text += catalog.clock == Clock::calendar ? graphml_data("date", to_string(event.time.date)) : "";
    out.text += event.time.step != Time::no_step ? graphml_data("step", std::to_string(event.time.step)) : "";
    out.text += graphml_data("text", excerpt.reader.narrator().sentence(event));
    for (std::size_t field = 0; field < kind.fields.size(); ++field) {
      if (event.cells[field].present()) {
        out.text +=
            graphml_data(fmt::format("f{}", keys.at(kind.fields[field].name)), records.plain_field(event, field));
      }
    }
    out.text += "</node>\n";
    for (const Cause cause : event.causes) {
      out.text += fmt::format("<edge source=\"{}\" target=\"{}\">{}</edge>\n", cause.event.number, event.id.number,
                              graphml_data("role", name_of(cause.role)));
    }
  });
  out.text += "</graph>\n</graphml>\n";
}

void write_dot(const Excerpt& excerpt, Spool& out) {
  static constexpr std::array<std::string_view, role_names.size()> styles{"solid", "dashed", "bold", "dotted"};
  const Narrator& narrator = excerpt.reader.narrator();
  out.text += fmt::format(R"(digraph history {{
label="{}";
node [shape=box, style=rounded, fontname=Helvetica, fontsize=11];
edge [fontname=Helvetica, fontsize=9];
)",
                          dot_text(provenance_of(excerpt.reader.history())));
  excerpt.each(out, [&](const Event& event) {
    out.text += fmt::format("{0} [label=\"#{0}, {1}\\n{2}\"];\n", event.id.number, narrator.when(event.time),
                            wrapped_label(narrator.sentence(event)));
    for (const Cause cause : event.causes) {
      out.text += fmt::format("{} -> {} [label={}, style={}];\n", cause.event.number, event.id.number,
                              name_of(cause.role), styles[static_cast<std::size_t>(cause.role)]);
    }
  });
  out.text += "}\n";
}

}  // namespace hearsay::curate
