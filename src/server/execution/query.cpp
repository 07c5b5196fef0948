#include "server/execution/query.h"

#include <fmt/core.h>

#include "base/query_id.h"
#include "server/uptime.h"
#include "session/session.h"

namespace firn::server {

Instant Query::started_on() const { return StartOfQuery(id_); }

const Outcome* Query::Await(Duration patience) const {
  std::unique_lock lock(mutex_);
  if (patience > 0)
    ended_.wait_for(lock, std::chrono::nanoseconds(patience), [&] { return outcome_.has_value(); });
  return outcome_ ? &*outcome_ : nullptr;
}

std::shared_ptr<const Spool> Query::rows() const {
  const std::lock_guard lock(mutex_);
  if (rows_) return rows_;
  const char* reason = !outcome_           ? "it is still running"
                       : outcome_->failure ? "it failed"
                                           : "newer results needed the space";
  throw Error(ErrorCode::kNotFound, fmt::format("query {} has no result because {}", id_, reason));
}

bool Query::queued() const {
  const std::lock_guard lock(mutex_);
  return !started_ && !outcome_;
}

std::optional<double> Query::Progress() const {
  const std::lock_guard lock(mutex_);
  return session_ != nullptr ? session_->Progress() : std::nullopt;
}

bool Query::Cancel(const Error& reason) {
  const std::lock_guard lock(mutex_);
  if (outcome_) return false;
  if (!cancellation_) cancellation_ = reason;
  if (session_ != nullptr) session_->Cancel();
  return true;
}

bool Query::Cancel() { return Cancel({ErrorCode::kCancelled, "SQL execution canceled"}); }

void Query::RunOn(session::Session* session, std::optional<Duration> timeout) {
  const std::lock_guard lock(mutex_);
  session_ = session;
  started_ = true;
  timeout_ = timeout;
  deadline_ = Uptime() + timeout.value_or(0);
}

void Query::Tick() {
  const std::lock_guard lock(mutex_);
  if (session_ == nullptr) return;
  if (!cancellation_ && timeout_ && Uptime() >= deadline_) {
    cancellation_.emplace(ErrorCode::kTimeout,
                          fmt::format("Statement reached its statement or warehouse timeout of {} "
                                      "second(s) and was canceled.",
                                      (*timeout_ + kSecond - 1) / kSecond));
  }
  if (cancellation_) session_->Cancel();
}

std::optional<Error> Query::cancellation() const {
  const std::lock_guard lock(mutex_);
  return cancellation_;
}

void Query::End(Outcome outcome, std::shared_ptr<const Spool> rows) {
  const std::lock_guard lock(mutex_);
  outcome_ = std::move(outcome);
  rows_ = std::move(rows);
  ended_.notify_all();
}

bool Query::DropSpooledRows() {
  const std::lock_guard lock(mutex_);
  if (!rows_ || !rows_->on_disk()) return false;
  rows_.reset();
  return true;
}

}  // namespace firn::server
