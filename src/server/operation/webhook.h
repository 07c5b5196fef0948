#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <string>
#include <thread>

#include "base/net/client.h"

namespace firn::server {

// Posts JSON to the operator's URL, in order, from a thread of its own. Thread-safe.
class Webhook {
 public:
  explicit Webhook(const net::Url& url);
  // Gives what is queued a moment, and then drops it.
  ~Webhook();

  // Never waits.
  void Send(std::string body);

  struct Counts {
    int64_t delivered = 0;
    int64_t lost = 0;
  };
  Counts counts() const;

 private:
  void Work();
  // Empty after a success, or else why it gave up.
  std::string Deliver(const std::string& body);
  void Lose(const std::string& reason);

  const std::string target_;
  net::Client client_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::string> queue_;  // the first is being delivered
  Counts counts_;
  bool stopping_ = false;
  bool stopped_ = false;
  std::jthread thread_;  // last, so that it ends first
};

}  // namespace firn::server
