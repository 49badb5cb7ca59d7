#include "query/tables/calendar.h"

#include <algorithm>

#include "query/tables/gallop.h"

namespace hearsay::sift {

Calendar::Calendar(const History& history, std::optional<Time> at)
    : Calendar(history, at ? history.moment_at(*at) : history.end()) {}

void Calendar::load() {
  if (timeline_ != nullptr) {
    return;
  }
  timeline_ = &history_->timeline();
  const std::vector<EventId>& firsts = timeline_->firsts;
  lasts_.reserve(firsts.size() + 1);
  for (std::size_t timestep = 1; timestep < firsts.size(); ++timestep) {
    lasts_.push_back(firsts[timestep].number - 1);
  }
  lasts_.push_back(end_of_time.number);
  milestones_.resize((std::size_t{timeline_->last_event.number} >> milestone_bits) + 1);
  auto unset = milestones_.begin();
  for (std::uint32_t timestep = 0; timestep < lasts_.size(); ++timestep) {
    const std::size_t reached = std::min((std::size_t{lasts_[timestep]} >> milestone_bits) + 1, milestones_.size());
    unset = std::fill_n(unset, static_cast<std::ptrdiff_t>(reached) - (unset - milestones_.begin()), timestep);
  }
}

std::size_t Calendar::search_from(std::size_t timestep, std::uint32_t event) const {
  return gallop(timestep, lasts_.size(), timestep, [&](std::size_t other) { return lasts_[other] < event; });
}

std::optional<Moment> Calendar::moment(Value when) {
  if (when.type() == Type::event) {
    return Moment{std::min(when.event().previous(), now_.last), time_of(when.event())};
  }
  if (when.type() != (history_->catalog().clock == Clock::steps ? Type::number : Type::date)) {
    return std::nullopt;
  }
  constexpr double most_steps = 9e18;
  const Time time = when.is_number()
                        ? Time::at_step(static_cast<std::int64_t>(std::clamp(when.number(), -most_steps, most_steps)))
                        : Time::end_of(when.date());
  load();
  return Moment{std::min(timeline_->last_by(time), now_.last), time};
}

IdRange Calendar::events_between(Date first, Date last) const {
  return {history_->moment_at(Time::end_of(first.plus_days(-1))).last.number + 1,
          history_->moment_at(Time::end_of(last)).last.number};
}

bool Calendar::within(Time earlier, Time later, Window window) {
  switch (window.unit) {
    case Unit::days:
      return days_between(earlier.date, later.date) <= window.count;
    case Unit::months:
      return later.date <= earlier.date.plus_months(window.count);
    case Unit::years:
      return later.date <= earlier.date.plus_years(window.count);
    default:
      return earlier.step != Time::no_step && later.step != Time::no_step &&
             (later.step <= earlier.step ||
              static_cast<std::uint64_t>(later.step) - earlier.step <= static_cast<std::uint64_t>(window.count));
  }
}

bool Calendar::is_contiguous(Window window) {
  if (window.unit == Unit::steps && !steps_are_ordered_) {
    load();
    const std::vector<Time>& times = timeline_->times;
    steps_are_ordered_ =
        std::ranges::is_sorted(times, {}, &Time::step) && (times.empty() || times[0].step != Time::no_step);
  }
  return window.unit != Unit::steps || *steps_are_ordered_;
}

Calendar::Reach& Calendar::reach(Window window, bool is_forward) {
  return reaches_.try_emplace({window, is_forward}, *this, window, is_forward).first->second;
}

double Calendar::share(Window window) const {
  const Time first = history_->head().first_timestep.value_or(Time{});
  const Time last = history_->head().last_timestep.value_or(Time{});
  const auto count = static_cast<double>(window.count);
  if (window.unit == Unit::steps) {
    return std::min(1.0,
                    (count + 0.5) / (std::abs(static_cast<double>(last.step) - static_cast<double>(first.step)) + 1));
  }
  constexpr std::array<double, 3> days_in{1, 30.4, 365.25};
  return std::min(
      1.0, (count * days_in[static_cast<std::size_t>(window.unit)] + 0.5) / (days_between(first.date, last.date) + 1));
}

std::uint32_t Calendar::Reach::work_out(std::size_t timestep) {
  const Timeline& timeline = *calendar_->timeline_;
  const std::vector<Time>& times = timeline.times;
  known_.resize(times.size());
  // Its neighbours are likely to be wanted too, and each is found at once from the one before.
  constexpr std::size_t together = 64;
  const std::size_t first = timestep / together * together;
  for (std::size_t from = first; from < std::min(first + together, times.size()); ++from) {
    last_found_ = gallop(0, times.size(), last_found_, [&](std::size_t other) {
      return is_forward_ ? other <= from || within(times[from], times[other], window_)
                         : other < from && !within(times[other], times[from], window_);
    });
    const EventId next = last_found_ < times.size() ? timeline.firsts[last_found_] : timeline.last_event.next();
    known_[from] = is_forward_ ? next.number - 1 : next.number;
  }
  return known_[timestep];
}

}  // namespace hearsay::sift
