#include <sstream>

#include "tests/support/catch.h"
#include "tests/support/shell.h"

namespace hearsay::test {
namespace {

namespace fs = std::filesystem;

// What follows each prompt in a page's console blocks. A command goes on past a backslash, or while a quote is open.
std::vector<std::string> commands_shown_in(const fs::path& page) {
  std::vector<std::string> commands;
  std::istringstream lines{read_file(page)};
  bool in_console = false;
  bool goes_on = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      in_console = line == "```console";
    } else if (goes_on || (in_console && line.starts_with("$ "))) {
      goes_on ? commands.back() += "\n" + line : commands.emplace_back(line.substr(2));
      goes_on = line.ends_with('\\') || Child{{"bash", "-n", "-c", commands.back()}}.wait() != 0;
    }
  }
  return commands;
}

std::vector<fs::path> all_pages() {
  std::vector<fs::path> pages{source_path("README.md")};
  for (const auto& entry : fs::directory_iterator{source_path("docs")}) {
    if (entry.path().extension() == ".md") {
      pages.push_back(entry.path());
    }
  }
  std::ranges::sort(pages);
  return pages;
}

// A command may be shown failing, with its error beneath it. `diff` exits with 1 to say that it found differences.
int status_shown(const std::string& page, const std::string& command) {
  if (contains(page, command + "\nerror: ")) {
    return 2;
  }
  return command.starts_with("hearsay diff") && !contains(command, "|") ? 1 : 0;
}

}  // namespace

TEST_CASE("every command that the docs show runs", "[long]") {
  const Shell common;
  common.must("hearsay simulate town");
  std::size_t commands_run = 0;
  for (const fs::path& page : all_pages()) {
    const Shell shell;
    fs::create_symlink(source_path("examples"), shell.folder() / "examples");
    fs::create_symlink(common.folder() / "town", shell.folder() / "town");
    for (const std::string& command : commands_shown_in(page)) {
      if (command == "hearsay simulate town") {
        continue;  // That is the command above.
      }
      // The explorer runs until it is stopped.
      const bool serves = command.starts_with("hearsay serve");
      const Shell::Result result = shell.run(serves ? "timeout --preserve-status --signal=INT 2 " + command : command);
      CAPTURE(page.filename(), command, result.output.substr(0, 600));
      CHECK(result.status == status_shown(read_file(page), command));
      ++commands_run;
    }
  }
  CHECK(commands_run > 0);
}

TEST_CASE("the generated reference pages are up to date; ./dev docs writes them") {
  const Shell shell;
  for (const std::string page : {"commands", "events"}) {
    const bool is_current = shell.must("hearsay manual " + page) == read_file(source_path("docs/" + page + ".md"));
    CAPTURE(page);
    CHECK(is_current);
  }
}

TEST_CASE("every link in the docs leads to a file") {
  for (const fs::path& page : all_pages()) {
    const std::string text = read_file(page);
    for (std::size_t open = text.find("]("); open != std::string::npos; open = text.find("](", open + 1)) {
      const std::string target = text.substr(open + 2, text.find_first_of("#)", open) - open - 2);
      CAPTURE(page.filename(), target);
      CHECK((target.starts_with("http") || fs::exists(page.parent_path() / target)));
    }
  }
}

TEST_CASE("the shell completes commands and options") {
  const Shell shell;
  const auto completions = [&](const std::string& typed, int word) {
    return shell.must("source <(hearsay manual bash); COMP_WORDS=(" + typed + "); COMP_CWORD=" + std::to_string(word) +
                      "; _hearsay; echo ${COMPREPLY[@]}");
  };
  CHECK(completions("hearsay sim", 1) == "simulate\n");
  CHECK(completions("hearsay fork --prev", 2) == "--prevent\n");
}

}  // namespace hearsay::test
