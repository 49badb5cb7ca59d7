#include "query/curate/why.h"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/commands/all.h"
#include "cli/reading.h"
#include "cli/stories.h"
#include "core/log/notation.h"

namespace hearsay::cli {
namespace {

using curate::Reason;

class ReasonPrinter {
 public:
  ReasonPrinter(const curate::Reader& reader, const curate::Question& question, const Console& console)
      : reader_(&reader), console_(&console), is_of_causes_(question.direction == curate::Direction::causes) {}

  void print(std::span<const Reason> trees) {
    for (const Reason& tree : trees) {
      console_->out << (&tree == trees.data() ? "" : "\n") << line_of(tree, true) << '\n';
      print_beneath(tree, "");
      if (const std::string_view remark = remark_on(tree); !remark.empty()) {
        console_->out << remark << '\n';
      }
    }
    if (stopped_ || collapsed_) {
      console_->out << '\n' << styled(*console_, Style::faint, advice()) << '\n';
    }
  }

 private:
  [[nodiscard]] bool is_simulated() const { return reader_->facts().setting() != nullptr; }

  [[nodiscard]] bool is_given(const Reason& reason) const {
    return reason.time == reader_->history().head().first_timestep;
  }

  [[nodiscard]] std::string_view remark_on(const Reason& root) const {
    const bool is_bare = root.reasons.empty() && root.left_out == 0;
    if (!is_of_causes_) {
      return is_bare ? "Nothing in the log came of it." : "";
    }
    if (!is_simulated()) {
      return is_bare ? "The log gives it no cause." : "";
    }
    if (is_bare) {
      return is_given(root) ? "Nothing led to it: that is how the history begins."
                            : "Nothing led to it: it was pure chance.";
    }
    return root.lacks_trigger ? "No event set it off: that was left to chance, or to time." : "";
  }

  [[nodiscard]] std::string advice() const {
    std::string text = stopped_ ? "(+N) counts the links left out: ask about that event, or raise --depth." : "";
    return text + (stopped_ && collapsed_ ? "\n" : "") +
           (collapsed_ ? "--expand opens the lines that stand for several events." : "");
  }

  void print_beneath(const Reason& reason, const std::string& above) {
    for (const Reason& next : reason.reasons) {
      const auto [rule, beneath] = tree_rules(above, &next == &reason.reasons.back());
      std::vector<std::string_view> roles(next.roles.size());
      std::ranges::transform(next.roles, roles.begin(), [](Role role) { return name_of(role); });
      console_->out << rule << styled(*console_, Style::accent, fmt::format("{}:", fmt::join(roles, ", "))) << ' '
                    << line_of(next, false) << '\n';
      print_beneath(next, beneath);
    }
  }

  std::string line_of(const Reason& reason, bool is_root) {
    const auto faint = [&](std::string_view text) { return styled(*console_, Style::faint, text); };
    const std::uint32_t id = reason.events.front().number;
    if (reason.shape == Reason::Shape::repeat) {
      return faint(fmt::format("#{}, shown elsewhere", id));
    }
    if (reason.shape != Reason::Shape::event) {
      collapsed_ = true;
      return faint(fmt::format("{} {}, #{} to #{}: {}", reason.events.size(),
                               reason.shape == Reason::Shape::run ? "small events in a row" : "more", id,
                               reason.events.back().number, printable(reason.words.text())));
    }
    std::string line = faint(fmt::format("#{} {}", id, to_string(reason.time, reader_->catalog().clock))) + "  " +
                       printable(reason.words.text());
    if (!is_root && is_of_causes_ && is_simulated() && reason.reasons.empty() && reason.left_out == 0) {
      line += faint(is_given(reason) ? " (given)" : " (chance)");
    }
    stopped_ |= reason.left_out > 0;
    return line + (reason.left_out > 0 ? faint(fmt::format(" (+{})", reason.left_out)) : "");
  }

  const curate::Reader* reader_;
  const Console* console_;
  bool is_of_causes_;
  bool stopped_ = false;
  bool collapsed_ = false;
};

void print_events(const History& history, const curate::EventSource& events, Format format, const Console& console) {
  console.out << (format == Format::json ? R"({"events":)" : "");
  curate::write_listing(history, events, listing_for(format), {}, console.out);
  console.out << (format == Format::json ? "}\n" : "");
}

/// Of a match's events, the last that makes any claim is the one to follow.
EventId claim_to_follow(const History& history, std::span<const EventId> events) {
  EventId chosen = events.back();
  for (const OwnedEvent& event : history.events(events)) {
    chosen = curate::claim_fields(history.catalog()[event.kind]) ? event.id : chosen;
  }
  return chosen;
}

void follow_claim(const curate::Reader& reader, std::span<const EventId> roots, const Arguments& arguments,
                  const Console& console) {
  const History& history = reader.history();
  std::vector<OwnedEvent> chain = curate::trace_claim(history, claim_to_follow(history, roots), arguments["--facet"]);
  const std::size_t length = chain.size();
  chain.resize(std::min<std::size_t>(length, arguments.whole("--depth").value_or(length) + 1));
  if (const Format format = format_of(arguments); format != Format::text) {
    std::vector<EventId> ids(chain.size());
    std::ranges::transform(chain, ids.rbegin(), &OwnedEvent::id);
    return print_events(history, curate::events_of(history, ids), format, console);
  }
  for (const OwnedEvent& event : chain) {
    const std::string stamp = fmt::format("#{} {}", event.id.number, to_string(event.time, history.catalog().clock));
    console.out << (&event == chain.data() ? "     " : "from ") << styled(console, Style::faint, stamp) << "  "
                << printable(reader.narrator().sentence(event.view())) << '\n';
  }
  if (chain.size() < length) {
    console.out << fmt::format("The claim goes back {} further.\n", counted(length - chain.size(), "step"));
  } else {
    console.out << fmt::format("The claim began there, with {}.\n",
                               printable(with_article(spaced(history.catalog()[chain.back().kind].name))));
  }
}

Exit run_why(const Arguments& arguments, Session& session) {
  const Format format = format_of(arguments);
  const curate::Reader reader{session.open(arguments["HISTORY"])};
  const std::optional<curate::Story> story = chosen_story(arguments, session);
  if (!story) {
    throw unknown_subject(arguments, session);
  }
  if (arguments.has("--facet")) {
    if (arguments.has("--effects")) {
      throw Error{"--facet follows a claim back, so it cannot go with --effects"};
    }
    follow_claim(reader, story->events, arguments, session.console);
    return Exit::done;
  }
  curate::Question question{arguments.has("--effects") ? curate::Direction::effects : curate::Direction::causes,
                            {},
                            arguments.has("--expand")};
  if (const auto depth = arguments.whole("--depth", 0, curate::Reach::greatest_depth)) {
    question.depth = static_cast<std::uint8_t>(*depth);
  }
  if (format == Format::text) {
    session.console.out << (story->title.empty()
                                ? ""
                                : styled(session.console, Style::strong, printable(story->title)) + "\n\n");
    ReasonPrinter{reader, question, session.console}.print(curate::explain(reader, story->events, question));
  } else {
    const auto events = curate::events_within(reader.history(), story->events, {question.direction, question.depth});
    print_events(reader.history(), curate::events_of(reader.history(), events), format, session.console);
  }
  return Exit::done;
}

}  // namespace

Command why_command() {
  return {.name = "why",
          .summary = "Show the causes of an event or a match, or its consequences",
          .parameters = story_parameters("An event's number, or a pattern's name with --match",
                                         {{"--depth", "N", "Follow this many links"},
                                          {"--effects", "", "Show consequences instead of causes"},
                                          {"--facet", "FACET", "Follow one claim back to where it began"},
                                          {"--expand", "", "Give every small event a line of its own"},
                                          format_option}),
          .only_reads = true,
          .run = run_why};
}

}  // namespace hearsay::cli
