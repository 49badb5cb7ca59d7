#include "query/sweep/folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <nlohmann/json.hpp>
#include <system_error>

#include "store/folder.h"

namespace hearsay::sweep {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr const char* plan_file = "sweep.json";
constexpr const char* lock_file = "lock";

Error system_failure(std::string_view action, const fs::path& path) {
  return Error{fmt::format("cannot {} '{}': {}", action, path.string(), std::generic_category().message(errno))};
}

std::string dumped(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// Discarded if it cannot be read.
Json json_in(const fs::path& path) { return Json::parse(std::ifstream{path}, nullptr, false); }

Json json_of(const Plan& plan) {
  Json content = Json::array();
  for (const SourceFile& file : plan.overlays) {
    content.push_back(file.text);
  }
  return {{"setting", plan.setting->name()},
          {"rules_version", plan.setting->rules_version()},
          {"until", plan.run.last_step ? std::to_string(*plan.run.last_step) : plan.run.until.value_or("")},
          {"query", plan.program ? plan.program->text : ""},
          {"patterns", plan.patterns},
          {"content", content}};
}

Result result_from(const Json& json) {
  Result result{json.at("seed").get<Seed>(), json.at("events").get<std::uint64_t>(),
                json.at("digest").get<std::string>()};
  for (const auto& [name, found] : json.at("findings").items()) {
    Finding& finding = result.findings[name];
    found.at("matches").get_to(finding.matches);
    finding.story = found.value("story", "");
    finding.numbers = found.value("numbers", finding.numbers);
    if (found.contains("surprise")) {
      finding.surprise = found.at("surprise").get<double>();
    }
  }
  return result;
}

std::optional<Result> result_in(const fs::path& path) {
  try {
    return result_from(json_in(path));
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

fs::path result_path(const fs::path& folder, Seed seed) { return folder / "results" / fmt::format("{}.json", seed); }

}  // namespace

Claim::Claim(const fs::path& folder, std::optional<Seed> seed, Wait wait)
    : lock_(open((folder / lock_file).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  if (lock_ < 0) {
    throw system_failure("write to", folder);
  }
  // This sort of lock belongs to the open file, so it keeps threads apart as well as processes.
  struct flock range{.l_type = F_WRLCK,
                     .l_whence = SEEK_SET,
                     .l_start = seed ? static_cast<off_t>(*seed % INT64_MAX) + 1 : 0,
                     .l_len = 1};
  try {
    if (fcntl(lock_, wait == Wait::yes ? F_OFD_SETLKW : F_OFD_SETLK, &range) == 0) {
      workplace_ = folder / "work" / (seed ? std::to_string(*seed) : "plan");
      fs::remove_all(workplace_);
      fs::create_directories(workplace_);
    } else if (wait == Wait::yes || (errno != EAGAIN && errno != EACCES)) {
      throw system_failure("lock", folder / lock_file);
    }
  } catch (...) {
    close(lock_);
    throw;
  }
}

Claim::~Claim() {
  std::error_code left_behind;  // The next claim on this seed clears it.
  fs::remove_all(workplace_, left_behind);
  close(lock_);
}

bool is_sweep(const fs::path& folder) { return fs::exists(folder / plan_file); }

fs::path history_path(const fs::path& folder, Seed seed) { return folder / "histories" / std::to_string(seed); }

void make_folder(const fs::path& folder) {
  // The lock is the first thing that a sweep makes. Its work, and a draft of its plan, come before the plan.
  const auto is_early_part = [&](const fs::directory_entry& entry) {
    const fs::path name = entry.path().filename();
    return name == lock_file || ((name == "work" || name.stem() == plan_file) && fs::exists(folder / lock_file));
  };
  const bool is_free = !fs::exists(folder) ||
                       (fs::is_directory(folder) && std::all_of(fs::directory_iterator{folder}, {}, is_early_part));
  if (!is_free && !is_sweep(folder)) {
    throw Error{fmt::format("'{}' holds something other than a sweep", folder.string()), "name a new directory"};
  }
  fs::create_directories(folder);
}

void adopt_plan(const fs::path& folder, const Plan& plan) {
  const std::string text = dumped(json_of(plan), 2);
  const Json wanted = Json::parse(text);
  const Json stored = json_in(folder / plan_file);
  if (stored == wanted) {
    return;
  }
  if (!fs::exists(folder / "results")) {
    write_atomically(folder / plan_file, text + '\n');
    return;
  }
  std::vector<std::string> differences;
  for (const auto& [key, value] : wanted.items()) {
    if (!stored.contains(key) || stored[key] != value) {
      differences.push_back(key);
    }
  }
  throw Error{fmt::format("'{}' holds a sweep that differs in: {}", folder.string(), fmt::join(differences, ", ")),
              fmt::format("name a new directory, or go on with the options in {}", (folder / plan_file).string())};
}

std::string to_json(const Result& result) {
  Json findings = Json::object();
  for (const auto& [name, finding] : result.findings) {
    Json& found = findings[name] = {{"matches", finding.matches}};
    if (!finding.story.empty()) {
      found["story"] = finding.story;
    }
    if (finding.surprise) {
      found["surprise"] = *finding.surprise;
    }
    if (!finding.numbers.empty()) {
      found["numbers"] = finding.numbers;
    }
  }
  return dumped({{"seed", result.seed},
                 {"events", result.events},
                 {"digest", result.digest},
                 {"matches", result.matches()},
                 {"findings", findings}});
}

std::string to_json(std::span<const Contrast> contrasts, bool identical) {
  const auto json_of_spread = [](const Spread& spread) {
    return Json{{"seeds", spread.seeds}, {"mean", spread.mean}, {"deviation", spread.deviation}};
  };
  Json figures = Json::object();
  for (const Contrast& contrast : contrasts) {
    figures[contrast.name] = {{"a", json_of_spread(contrast.before)},
                              {"b", json_of_spread(contrast.after)},
                              {"change", contrast.change()},
                              {"standard_error", contrast.standard_error()}};
  }
  return dumped({{"identical", identical}, {"figures", figures}});
}

std::optional<Result> read_result(const fs::path& folder, Seed seed) { return result_in(result_path(folder, seed)); }

void write_result(const fs::path& folder, const Result& result) {
  fs::create_directories(folder / "results");
  write_atomically(result_path(folder, result.seed), to_json(result) + '\n');
}

std::vector<Result> read_results(const fs::path& folder) {
  if (!is_sweep(folder) || !fs::exists(folder / "results")) {
    throw Error{fmt::format("'{}' holds no results of a sweep", folder.string())};
  }
  std::vector<Result> results;
  for (const fs::directory_entry& entry : fs::directory_iterator{folder / "results"}) {
    if (entry.path().extension() != ".json") {
      continue;
    }
    std::optional<Result> result = result_in(entry.path());
    if (!result) {
      throw Error{fmt::format("'{}' is damaged", entry.path().string()), "run the sweep again to replace it"};
    }
    results.push_back(std::move(*result));
  }
  std::ranges::sort(results, {}, &Result::seed);
  return results;
}

}  // namespace hearsay::sweep
