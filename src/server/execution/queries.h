#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <set>

#include "server/execution/sessions.h"

namespace firn::store {
class Store;
}

namespace firn::server {

// Runs what clients send, each query on a thread of its own, and keeps the results. Thread-safe.
class Queries {
 public:
  Queries(store::Store& store, Sessions& sessions, const Options& options);

  // Before the first query.
  void Observe(std::shared_ptr<QueryObserver> observer) {
    observers_.push_back(std::move(observer));
  }

  // Returns at once. A request id that the session has had before gives that query again. Throws if
  // the query cannot be taken.
  QueryPtr Submit(const ClientSessionPtr& session, Submission submission);
  // The same in a session that ends with the query. Request ids are then the user's.
  QueryPtr SubmitAlone(const User& user, const SessionChoices& choices, Submission submission);

  // Null unless it is kept and the user may see it.
  QueryPtr Find(const User& user, const std::string& id) const;
  QueryPtr FindOfAnyUser(const std::string& id) const;
  // Waits a moment, since a cancellation can overtake its request.
  QueryPtr FindRequest(const ClientSession& session, const std::string& request_id);
  std::vector<QueryPtr> unfinished() const;

  // To be called every few hundredths of a second.
  void Tick();
  void ForgetOld();
  // Refuses new queries, and cancels the others. Ticks must go on until Join has returned.
  void Stop();
  void Join() { threads_.Join(); }

 private:
  friend class Runner;

  // What keeps a user's queries, besides the sessions that keep their latest.
  struct Shelf {
    RequestLog requests;
    std::deque<QueryPtr> answered;  // whose client had all of the result at once
    std::deque<QueryPtr> awaited;
  };

  QueryPtr Start(const ClientSessionPtr& session, Submission submission, RequestLog& requests);
  QueryPtr NewQuery(const ClientSession& session);
  QueryPtr NewPart(const ClientSession& session);
  void Shelve(const QueryPtr& query, ClientSession& session, bool awaited);
  bool DropOldestResult();

  store::Store& store_;
  Sessions& sessions_;
  std::vector<std::shared_ptr<QueryObserver>> observers_;
  SpoolSpace space_;

  mutable std::mutex mutex_;
  std::condition_variable submitted_;
  std::map<std::string, std::weak_ptr<Query>> by_id_;  // and so by age
  std::set<QueryPtr> unfinished_;
  std::map<int64_t, Shelf> shelves_;
  bool stopped_ = false;
  ThreadGroup threads_;
};

}  // namespace firn::server
