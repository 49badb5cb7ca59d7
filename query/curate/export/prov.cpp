#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "core/log/notation.h"
#include "query/curate/export/formats.h"
#include "query/curate/records.h"
#include "query/json_string.h"

// PROV-JSON, as in https://www.w3.org/Submission/prov-json/. Its records are grouped by type, so each type is a pass.
namespace hearsay::curate {
namespace {

/// Text as the local part of a qualified name.
std::string local_name(std::string_view text) {
  std::string name;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    name += absl::ascii_isalnum(byte) || letter == '_' ? std::string{letter} : fmt::format("%{:02X}", byte);
  }
  return name;
}

class ProvWriter {
 public:
  ProvWriter(const Excerpt& excerpt, Spool& out)
      : excerpt_(&excerpt), reader_(&excerpt.reader), out_(&out), records_(reader_->history()) {}

  void write() {
    const History& history = reader_->history();
    const std::string digest = to_string(history.head().digest);
    out_->text += fmt::format(
        R"({{"prefix":{{"hearsay":"urn:hearsay:","field":"urn:hearsay:field:","event":"urn:hearsay:{0}:event:","thing":"urn:hearsay:{0}:thing:"}})",
        digest);
    const std::set<Entity> entities = excerpt_->entities();
    for (const Entity entity : entities) {
      if (reader_->narrator().gender(entity, history.end()) != Gender::neuter) {
        agents_.insert(entity);
      }
    }
    group("activity", [&] { excerpt_->each(*out_, [&](const Event& event) { activity(event); }); });
    group("agent", [&] { things(entities, true); });
    group("entity", [&] {
      record("hearsay:history");
      out_->text += fmt::format(R"({{"hearsay:setting":{},"hearsay:seed":"{}","hearsay:digest":"{}"}})",
                                json_string(history.manifest().setting), history.manifest().seed, digest);
      things(entities, false);
    });
    group("wasInformedBy", [&] { excerpt_->each(*out_, [&](const Event& event) { causes(event); }); });
    group("wasAssociatedWith", [&] { excerpt_->each(*out_, [&](const Event& event) { parts(event, true); }); });
    group("used", [&] { excerpt_->each(*out_, [&](const Event& event) { parts(event, false); }); });
    out_->text += "}\n";
  }

 private:
  void group(std::string_view type, const std::function<void()>& write_records) {
    out_->text += fmt::format(",\n\"{}\":{{", type);
    separator_ = "\n";
    write_records();
    out_->text += "\n}";
  }

  void record(std::string_view id) { out_->text += fmt::format("{}\"{}\":", std::exchange(separator_, ",\n"), id); }
  void unnamed_record() { record(fmt::format("_:r{}", ++unnamed_)); }

  [[nodiscard]] std::string id_of(Entity entity) const {
    return fmt::format("thing:{}-{}", local_name(reader_->catalog().entity_types().at(entity.type)), entity.number);
  }

  void activity(const Event& event) {
    const Kind& kind = reader_->catalog()[event.kind];
    std::string& text = out_->text;
    record(fmt::format("event:{}", event.id.number));
    text += fmt::format(R"({{"prov:type":{},"prov:label":{})", json_string(kind.name),
                        json_string(reader_->narrator().sentence(event)));
    if (reader_->catalog().clock == Clock::calendar) {
      text += fmt::format(R"(,"hearsay:date":"{}")", to_string(event.time.date));
      // Readers take only the years that have four digits as times.
      if (const int year = event.time.date.year(); year >= 1 && year <= 9999) {
        text += fmt::format(R"(,"prov:startTime":"{}T00:00:00")", to_string(event.time.date));
      }
    }
    if (event.time.step != Time::no_step) {
      text += fmt::format(R"(,"hearsay:step":{})", event.time.step);
    }
    for (std::size_t field = 0; field < kind.fields.size(); ++field) {
      if (event.cells[field].present()) {
        std::string value;
        records_.append_field(event, field, value);
        // PROV's attributes are sets, which would lose a list's order.
        text += fmt::format(R"(,"field:{}":{})", local_name(kind.fields[field].name),
                            event.cells[field].type() == Type::list ? json_string(value) : value);
      }
    }
    text += '}';
  }

  void things(const std::set<Entity>& entities, bool are_agents) {
    for (const Entity entity : entities) {
      if (agents_.contains(entity) == are_agents) {
        record(id_of(entity));
        out_->text +=
            fmt::format(R"({{"prov:label":{}}})", json_string(reader_->facts().name(entity, reader_->history().end())));
        out_->drain();
      }
    }
  }

  void causes(const Event& event) {
    for (const Cause cause : event.causes) {
      unnamed_record();
      out_->text += fmt::format(R"({{"prov:informed":"event:{}","prov:informant":"event:{}","prov:type":"{}"}})",
                                event.id.number, cause.event.number, name_of(cause.role));
    }
  }

  void parts(const Event& event, bool of_agents) {
    const std::vector<Field>& fields = reader_->catalog()[event.kind].fields;
    for (std::size_t field = 0; field < fields.size(); ++field) {
      for (const Value value : event.values(field)) {
        if (value.type() == Type::entity && agents_.contains(value.entity()) == of_agents) {
          unnamed_record();
          out_->text +=
              fmt::format(R"({{"prov:activity":"event:{}","prov:{}":"{}","prov:role":{}}})", event.id.number,
                          of_agents ? "agent" : "entity", id_of(value.entity()), json_string(fields[field].name));
        }
      }
    }
  }

  const Excerpt* excerpt_;
  const Reader* reader_;
  Spool* out_;
  JsonRecords records_;
  std::set<Entity> agents_;
  std::string_view separator_;
  std::uint64_t unnamed_ = 0;
};

}  // namespace

void write_prov(const Excerpt& excerpt, Spool& out) { ProvWriter{excerpt, out}.write(); }

}  // namespace hearsay::curate
