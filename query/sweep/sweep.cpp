#include "query/sweep/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>

#include "query/showcase.h"
#include "query/sift.h"
#include "query/sweep/folder.h"
#include "store/facts.h"
#include "store/simulation.h"

namespace hearsay::sweep {
namespace {

/// Hands out numbered tasks to threads, and stops them all at the first failure.
class Workshop {
 public:
  /// Gives false if another process has the task in hand.
  using Task = std::function<bool(std::size_t, Claim::Wait)>;

  explicit Workshop(const Crew& crew) : crew_(&crew) {}

  /// Those that another process has are left until last, and then waited for.
  void complete(std::size_t count, const Task& task) {
    std::vector<std::size_t> postponed;
    std::size_t done = 0;
    const auto attempt = [&](std::size_t index, Claim::Wait wait) {
      const bool is_done = task(index, wait);
      const std::scoped_lock lock{mutex_};
      if (!is_done) {
        postponed.push_back(index);
      } else if (crew_->on_progress) {
        crew_->on_progress(++done, count);
      }
    };
    in_parallel(count, [&](std::size_t index) { attempt(index, Claim::Wait::no); });
    in_parallel(postponed.size(), [&](std::size_t index) { attempt(postponed[index], Claim::Wait::yes); });
  }

  void throw_if_stopped() const {
    if (failed_ || (crew_->cancel != nullptr && *crew_->cancel)) {
      throw Error{"the sweep was stopped", "run the same command to go on from here"};
    }
  }

 private:
  void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    const auto take_turns = [&] {
      try {
        for (std::size_t index = next++; index < count; index = next++) {
          throw_if_stopped();
          work(index);
        }
      } catch (...) {
        if (!failed_.exchange(true)) {
          failure = std::current_exception();
        }
      }
    };
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(crew_->threads, count)) {
      helpers.emplace_back(take_turns);
    }
    take_turns();
    helpers.clear();
    if (failure) {
      std::rethrow_exception(failure);
    }
  }

  const Crew* crew_;
  std::mutex mutex_;
  std::atomic<bool> failed_ = false;
};

Simulation start_world(const Claim& claim, const Plan& plan, Seed seed) {
  RunOptions options = plan.run;
  options.writer.threads = 1;
  return Simulation::start(claim.workplace() / "history", *plan.setting, {seed, plan.overlays}, options);
}

/// Gives where the finished history is.
std::filesystem::path simulate(const Claim& claim, const Plan& plan, Seed seed, const Workshop& workshop) {
  Simulation simulation = start_world(claim, plan, seed);
  while (simulation.step()) {
    workshop.throw_if_stopped();
  }
  simulation.finish();
  return claim.workplace() / "history";
}

/// Finds what is wrong with a plan, where that takes no simulating.
void rehearse(const Plan& plan, const Claim& claim) {
  Simulation simulation = start_world(claim, plan, 0);
  const History history = simulation.history();
  const Facts facts{history, plan.setting};
  const sift::Library library{facts};
  if (plan.program) {
    // Only its syntax, since a world with no events lacks the words that it may use.
    const sift::Completeness syntax = sift::completeness(plan.program->text);
    if (syntax == sift::Completeness::malformed || syntax == sift::Completeness::unfinished) {
      std::ignore = library.prepare(*plan.program);
    }
    return;
  }
  const std::vector<std::string> stock = names_in(library.patterns());
  if (stock.empty()) {
    throw Error{"this setting has no stock patterns", "give a query, with -e TEXT or -f FILE"};
  }
  for (const std::string& name : plan.patterns) {
    if (std::ranges::find(stock, name) == stock.end()) {
      throw unknown_name("pattern", name, stock);
    }
  }
}

Finding finding_of(sift::Query query) {
  Finding finding;
  finding.matches = query.run_and_count([&](const sift::Row& row) {
    finding.story = sift::row_in_words(query, row);
    finding.surprise = row.surprise;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (const auto* value = std::get_if<Value>(&row.cells[column]); value != nullptr && value->is_number()) {
        finding.numbers[query.columns()[column]] = value->number();
      }
    }
    return false;
  });
  return finding;
}

Result search(const History& history, const Plan& plan, const sift::Options& options) {
  const Facts facts{history, plan.setting};
  const sift::Library library{facts};
  Result result{history.manifest().seed, history.last_event().number, to_string(history.head().digest)};
  if (plan.program) {
    result.findings[std::string{query_name}] = finding_of(library.prepare(*plan.program, options));
    return result;
  }
  for (const std::string& name : plan.patterns.empty() ? sift::story_patterns(library) : plan.patterns) {
    result.findings[name] = finding_of(library.prepare_pattern(name, options));
  }
  return result;
}

Result try_seed(const Claim& claim, const Plan& plan, Seed seed, const Crew& crew, const Workshop& workshop) {
  try {
    return search(History::open(simulate(claim, plan, seed, workshop)), plan, {.cancel = crew.cancel});
  } catch (const Error& error) {
    workshop.throw_if_stopped();
    throw Error{fmt::format("with seed {}: {}", seed, error.message()), error.hint(), error.place()};
  }
}

}  // namespace

std::vector<Result> run(const std::filesystem::path& folder, const Plan& plan, std::span<const Seed> seeds,
                        const Crew& crew) {
  make_folder(folder);
  {
    const Claim claim{folder, std::nullopt, Claim::Wait::yes};
    rehearse(plan, claim);
    adopt_plan(folder, plan);
  }
  std::vector<Result> results(seeds.size());
  Workshop workshop{crew};
  workshop.complete(seeds.size(), [&](std::size_t index, Claim::Wait wait) {
    const Claim claim{folder, seeds[index], wait};
    if (!claim.is_held()) {
      return false;
    }
    if (std::optional<Result> stored = read_result(folder, seeds[index])) {
      results[index] = std::move(*stored);
    } else {
      results[index] = try_seed(claim, plan, seeds[index], crew, workshop);
      write_result(folder, results[index]);
    }
    return true;
  });
  return results;
}

void keep(const std::filesystem::path& folder, const Plan& plan, std::span<const Result> results, const Crew& crew) {
  Workshop workshop{crew};
  workshop.complete(results.size(), [&](std::size_t index, Claim::Wait wait) {
    const Seed seed = results[index].seed;
    const Claim claim{folder, seed, wait};
    const std::filesystem::path kept = history_path(folder, seed);
    if (claim.is_held() && !std::filesystem::exists(kept)) {
      const std::filesystem::path made = simulate(claim, plan, seed, workshop);
      if (to_string(History::open(made).head().digest) != results[index].digest) {
        throw Error{fmt::format("seed {} no longer gives the history that was searched", seed),
                    "the results came from another release: sweep again, in a new directory"};
      }
      std::filesystem::create_directories(kept.parent_path());
      std::filesystem::rename(made, kept);
    }
    return claim.is_held();
  });
}

}  // namespace hearsay::sweep
