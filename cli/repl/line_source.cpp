#include "cli/repl/line_source.h"

#include <fmt/format.h>
#include <histedit.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "cli/output.h"

namespace hearsay::cli {
namespace {

constexpr int statements_remembered = 1000;
constexpr std::size_t most_completions_listed = 60;

/// Empty if there is nowhere to keep it.
std::filesystem::path recall_file() {
  const char* state = std::getenv("XDG_STATE_HOME");
  const char* home = std::getenv("HOME");
  if (state != nullptr && *state != '\0') {
    return std::filesystem::path{state} / "hearsay/repl_history";
  }
  return home != nullptr ? std::filesystem::path{home} / ".local/state/hearsay/repl_history" : "";
}

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

std::string_view shared_start(const std::vector<std::string>& words) {
  const std::string_view first = words.front();
  std::size_t length = first.size();
  for (const std::string& word : words) {
    length = std::min<std::size_t>(length, std::ranges::mismatch(first, word).in1 - first.begin());
  }
  while (length > 0 && length < first.size() && continues_character(first[length])) {
    --length;
  }
  return first.substr(0, length);
}

class TerminalLines final : public LineSource {
 public:
  explicit TerminalLines(Completer complete) : complete_(std::move(complete)) {
    HistEvent outcome;
    history(recall_, &outcome, H_SETSIZE, statements_remembered);
    history(recall_, &outcome, H_SETUNIQUE, 1);
    history(recall_, &outcome, H_LOAD, recall_file_.c_str());
    el_set(editor_, EL_HIST, history, recall_);
    el_set(editor_, EL_CLIENTDATA, this);
    el_set(editor_, EL_EDITOR, "emacs");
    el_set(editor_, EL_SIGNAL, 1);
    el_set(editor_, EL_PROMPT, +[](EditLine* editor) { return self(editor).prompt_.data(); });
    bind("^I", "complete", [](EditLine* editor, int) { return self(editor).complete(); });
    // While a line is being edited, Ctrl-C is a key like any other, and no signal.
    el_set(editor_, EL_SETTY, "-d", "-isig", nullptr);
    bind("^C", "abandon", [](EditLine* editor, int) { return self(editor).abandon(); });
    el_set(editor_, EL_BIND, "^R", "em-inc-search-prev", nullptr);
    el_set(editor_, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    el_source(editor_, nullptr);
  }
  TerminalLines(const TerminalLines&) = delete;
  TerminalLines& operator=(const TerminalLines&) = delete;
  ~TerminalLines() override {
    el_end(editor_);
    history_end(recall_);
    std::signal(SIGINT, on_interrupt_);
  }

  Line read(const std::string& prompt) override {
    prompt_ = prompt;
    abandoned_ = false;
    int length = 0;
    const char* typed = el_gets(editor_, &length);
    if (abandoned_ || typed == nullptr) {
      std::puts(abandoned_ ? "^C" : "");
      return {abandoned_ ? Line::Status::abandoned : Line::Status::end_of_input};
    }
    const std::string_view text = typed;
    return {Line::Status::entered, std::string{text.substr(0, text.find_last_not_of("\r\n") + 1)}};
  }

  [[nodiscard]] bool is_ahead() const override {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, 0) > 0;
  }

  void remember(std::string_view statement) override {
    std::string entry{statement.substr(0, statement.find_last_not_of('\n') + 1)};
    if (entry.find('#') == std::string::npos) {  // One line is easier to edit, but a comment needs its end.
      std::ranges::replace(entry, '\n', ' ');
    }
    HistEvent outcome;
    history(recall_, &outcome, H_ENTER, entry.c_str());
    std::error_code not_saved;  // A home that cannot be written to costs only the recall.
    std::filesystem::create_directories(recall_file_.parent_path(), not_saved);
    history(recall_, &outcome, H_SAVE, recall_file_.c_str());
  }

 private:
  using Action = unsigned char (*)(EditLine*, int);

  static EditLine* new_editor() {
    std::setlocale(LC_CTYPE, "C.UTF-8");  // Histories hold UTF-8, and libedit decodes by the locale.
    return el_init("hearsay", stdin, stdout, stderr);
  }

  static TerminalLines& self(EditLine* editor) {
    void* data = nullptr;
    el_get(editor, EL_CLIENTDATA, &data);
    return *static_cast<TerminalLines*>(data);
  }

  void bind(const char* key, const char* name, Action action) {
    el_set(editor_, EL_ADDFN, name, name, action);
    el_set(editor_, EL_BIND, key, name, nullptr);
  }

  unsigned char abandon() {
    abandoned_ = true;
    return CC_EOF;
  }

  unsigned char complete() noexcept {
    const LineInfo* line = el_line(editor_);
    const std::string before{line->buffer, line->cursor};
    Completions found;
    try {
      found = complete_(before);
    } catch (const Error&) {  // The next statement to read the damage reports it.
      return CC_ERROR;
    }
    if (found.candidates.empty()) {
      return CC_ERROR;
    }
    const std::string_view typed = std::string_view{before}.substr(before.size() - found.replaced);
    const std::string shared = printable(shared_start(found.candidates));
    if (found.candidates.size() > 1 && shared.size() <= typed.size()) {
      list(found.candidates);
      return CC_REDISPLAY;
    }
    el_deletestr(editor_, static_cast<int>(typed.size() - std::ranges::count_if(typed, continues_character)));
    el_insertstr(editor_, shared.c_str());
    return CC_REFRESH;
  }

  static void list(std::span<const std::string> candidates) {
    const std::size_t shown = std::min(candidates.size(), most_completions_listed);
    fmt::print("\n{}", printable(fmt::format("{}", fmt::join(candidates.first(shown), "  "))));
    fmt::print("{}\n", shown < candidates.size() ? fmt::format("  ({} more)", candidates.size() - shown) : "");
  }

  Completer complete_;
  std::filesystem::path recall_file_ = recall_file();
  ::History* recall_ = history_init();
  EditLine* editor_ = new_editor();
  // A Ctrl-C that comes just too late for a query must not end the REPL.
  void (*on_interrupt_)(int) = std::signal(SIGINT, SIG_IGN);
  std::string prompt_;
  bool abandoned_ = false;
};

class StreamLines final : public LineSource {
 public:
  explicit StreamLines(std::istream& stream) : stream_(&stream) {}

  Line read(const std::string& /*prompt*/) override {
    const std::optional<std::string> text = read_line(*stream_);
    return text ? Line{Line::Status::entered, *text} : Line{};
  }
  [[nodiscard]] bool is_ahead() const override { return true; }
  void remember(std::string_view /*statement*/) override {}

 private:
  std::istream* stream_;
};

}  // namespace

std::unique_ptr<LineSource> terminal_lines(Completer complete) {
  return std::make_unique<TerminalLines>(std::move(complete));
}

std::unique_ptr<LineSource> stream_lines(std::istream& stream) { return std::make_unique<StreamLines>(stream); }

}  // namespace hearsay::cli
