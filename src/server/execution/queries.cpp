#include "server/execution/queries.h"

#include <fmt/core.h>

#include "base/query_id.h"
#include "server/execution/runner.h"
#include "store/store.h"

namespace firn::server {
namespace {

constexpr size_t kMaxUnfinished = 2000;
constexpr size_t kKeptOfSession = 100;
constexpr size_t kKeptAnswered = 1000;
constexpr size_t kKeptAwaited = 10'000;
constexpr Duration kKeptFor = kDay;

void Keep(const QueryPtr& query, size_t most, std::deque<QueryPtr>& kept) {
  kept.push_back(query);
  if (kept.size() > most) kept.pop_front();
}

Error ShuttingDown() {
  return {ErrorCode::kCancelled, "SQL execution canceled: the server is shutting down"};
}

}  // namespace

Queries::Queries(store::Store& store, Sessions& sessions, const Options& options)
    : store_(store),
      sessions_(sessions),
      space_(store.WorkFolder(), options.max_result_space, [this] { return DropOldestResult(); }) {}

QueryPtr Queries::Submit(const ClientSessionPtr& session, Submission submission) {
  const std::lock_guard lock(mutex_);
  return Start(session, std::move(submission), session->requests);
}

QueryPtr Queries::SubmitAlone(const User& user, const SessionChoices& choices,
                              Submission submission) {
  // No later request could commit, so the user's own default must not turn this off.
  SessionChoices committing = choices;
  committing.parameters.insert(committing.parameters.begin(), {"AUTOCOMMIT", "true"});
  submission.alone = true;
  const ClientSessionPtr session = sessions_.Make(user, committing);
  const std::lock_guard lock(mutex_);
  return Start(session, std::move(submission), shelves_[user.id].requests);
}

QueryPtr Queries::Start(const ClientSessionPtr& session, Submission submission,
                        RequestLog& requests) {
  if (const std::optional<QueryPtr> earlier = requests.Find(submission.request_id)) {
    if (*earlier && session->user().Reaches((*earlier)->user())) return *earlier;
    throw Error(ErrorCode::kNotFound, "a request with this id has run, and its answer is not kept");
  }
  if (stopped_) throw ShuttingDown();
  if (unfinished_.size() >= kMaxUnfinished) {
    throw Error(ErrorCode::kExecution,
                fmt::format("the server has its limit of {} statements under way", kMaxUnfinished));
  }
  QueryPtr query = NewQuery(*session);
  const std::string request_id = submission.request_id;
  session->Join(query);
  try {
    threads_.Start([runner = std::make_shared<Runner>(*this, session, query,
                                                      std::move(submission))] { runner->Run(); });
  } catch (const std::system_error& failure) {
    session->Leave(*query);
    throw Error(ErrorCode::kExecution, failure.what());
  }
  unfinished_.insert(query);
  requests.Add(request_id, query);
  submitted_.notify_all();
  return query;
}

QueryPtr Queries::NewQuery(const ClientSession& session) {
  // Apart from its count of owners, which the log of requests holds for much longer.
  QueryPtr query =
      std::make_unique<Query>(NewQueryId(store_.clock().Now()), session.user(), session.id());
  by_id_[query->id()] = query;
  return query;
}

QueryPtr Queries::NewPart(const ClientSession& session) {
  const std::lock_guard lock(mutex_);
  return NewQuery(session);
}

void Queries::Shelve(const QueryPtr& query, ClientSession& session, bool awaited) {
  const std::lock_guard lock(mutex_);
  unfinished_.erase(query);
  Keep(query, kKeptOfSession, session.latest);
  Shelf& shelf = shelves_[query->user().id];
  Keep(query, awaited ? kKeptAwaited : kKeptAnswered, awaited ? shelf.awaited : shelf.answered);
}

QueryPtr Queries::Find(const User& user, const std::string& id) const {
  QueryPtr query = FindOfAnyUser(id);
  return query && user.Reaches(query->user()) ? query : nullptr;
}

QueryPtr Queries::FindOfAnyUser(const std::string& id) const {
  const std::lock_guard lock(mutex_);
  const auto found = by_id_.find(id);
  return found != by_id_.end() ? found->second.lock() : nullptr;
}

QueryPtr Queries::FindRequest(const ClientSession& session, const std::string& request_id) {
  std::unique_lock lock(mutex_);
  submitted_.wait_for(lock, std::chrono::seconds(2),
                      [&] { return session.requests.Find(request_id).has_value(); });
  return session.requests.Find(request_id).value_or(nullptr);
}

std::vector<QueryPtr> Queries::unfinished() const {
  const std::lock_guard lock(mutex_);
  return {unfinished_.begin(), unfinished_.end()};
}

void Queries::Tick() {
  for (const QueryPtr& query : unfinished()) query->Tick();
}

void Queries::ForgetOld() {
  const Instant cut_off = store_.clock().Now() - kKeptFor;
  const std::lock_guard lock(mutex_);
  for (auto& [user, shelf] : shelves_) {
    for (std::deque<QueryPtr>* kept : {&shelf.answered, &shelf.awaited}) {
      while (!kept->empty() && kept->front()->outcome() &&
             kept->front()->outcome()->ended_on < cut_off) {
        kept->pop_front();
      }
    }
  }
  std::erase_if(by_id_, [](const auto& entry) { return entry.second.expired(); });
}

bool Queries::DropOldestResult() {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(by_id_, [](const auto& entry) {
    const QueryPtr query = entry.second.lock();
    return query && query->DropSpooledRows();
  });
}

void Queries::Stop() {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  for (const QueryPtr& query : unfinished_) query->Cancel(ShuttingDown());
}

}  // namespace firn::server
