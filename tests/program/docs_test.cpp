#include <sstream>

#include "tests/support/catch.h"
#include "tests/support/shell.h"

namespace hearsay::test {
namespace {

namespace fs = std::filesystem;

/// A command of a console block, and the lines that stand beneath it.
struct Example {
  std::string command;
  std::vector<std::string> output;
};

// A command goes on past a backslash, or while a quote is open.
std::vector<Example> examples_in(const fs::path& page) {
  std::vector<Example> examples;
  std::istringstream lines{read_file(page)};
  bool in_console = false;
  bool goes_on = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      in_console = line == "```console";
    } else if (goes_on || (in_console && line.starts_with("$ "))) {
      std::string& command = goes_on ? examples.back().command : examples.emplace_back().command;
      command += goes_on ? "\n" + line : line.substr(2);
      goes_on = line.ends_with('\\') || Child{{"bash", "-n", "-c", command}}.wait() != 0;
    } else if (in_console) {
      examples.back().output.push_back(line);
    }
  }
  return examples;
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
int status_shown(const Example& example) {
  if (!example.output.empty() && example.output.front().starts_with("error: ")) {
    return 2;
  }
  return example.command.starts_with("hearsay diff") && !contains(example.command, "|") ? 1 : 0;
}

std::string words_of(const std::string& text) {
  std::istringstream words{text};
  std::string joined;
  for (std::string word; words >> word;) {
    joined += (joined.empty() ? "" : " ") + word;
  }
  return joined;
}

// A page may break lines where it likes, and leave some out. An ellipsis marks one that it has shortened.
void check_example(const Example& example, const Shell::Result& result) {
  CAPTURE(example.command, result.output.substr(0, 600));
  CHECK(result.status == status_shown(example));
  const std::string printed = words_of(result.output);
  for (const std::string& line : example.output) {
    CAPTURE(line);
    CHECK((contains(line, "…") || contains(line, "...") || contains(printed, words_of(line))));
  }
}

// What is typed at the prompts of a page's sessions in the REPL.
std::string typed_at_prompts(const fs::path& page) {
  std::string typed;
  std::istringstream lines{read_file(page)};
  for (std::string line; std::getline(lines, line);) {
    const std::size_t prompt_end = line.find("> ");
    if (prompt_end != std::string::npos && (line.starts_with("hearsay") || line.starts_with("    ...> "))) {
      typed += line.substr(prompt_end + 2) + '\n';
    }
  }
  return typed;
}

}  // namespace

TEST_CASE("every command that the docs show runs, and prints what they show", "[long]") {
  const Shell common;
  const Shell::Result town = common.run("hearsay simulate town");
  std::size_t commands_run = 0;
  for (const fs::path& page : all_pages()) {
    CAPTURE(page.filename());
    const Shell shell;
    fs::create_symlink(source_path("examples"), shell.folder() / "examples");
    fs::create_symlink(common.folder() / "town", shell.folder() / "town");
    for (const Example& example : examples_in(page)) {
      if (example.command == "hearsay simulate town") {
        check_example(example, town);
      } else if (example.command.starts_with("hearsay serve")) {
        // It runs until it is stopped, and something else may have its usual port.
        CHECK(shell.run("timeout --preserve-status --signal=INT 2 " + example.command + " --port 0").status == 0);
      } else if (!example.command.starts_with("mpirun")) {  // That needs the build of `./dev mpi`, which runs it.
        check_example(example, shell.run(example.command));
      }
      ++commands_run;
    }
    if (const std::string typed = typed_at_prompts(page); !typed.empty()) {
      shell.folder().write("typed", typed);
      shell.must("hearsay repl town <typed");
    }
  }
  CHECK(commands_run > 0);
}

TEST_CASE("the docs show commands only where they will be run") {
  for (const fs::path& page : all_pages()) {
    std::istringstream lines{read_file(page)};
    for (std::string line; std::getline(lines, line);) {
      CAPTURE(page.filename(), line);
      CHECK_FALSE((words_of(line).starts_with("hearsay ") && !contains(line, "> ")));
    }
  }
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
