#include "server/operation/webhook.h"

#include <fmt/core.h>

#include <chrono>

#include "base/log/log.h"

namespace firn::server {
namespace {

using namespace std::chrono_literals;

constexpr size_t kMostQueued = 10'000;
constexpr int kAttempts = 5;
constexpr Duration kAnswerTime = 5 * kSecond;
constexpr auto kFirstPause = 1s;
constexpr auto kLastChance = 1s;

bool MayPass(int status) { return status == 408 || status == 429 || status >= 500; }

}  // namespace

Webhook::Webhook(const net::Url& url)
    : target_(url.target), client_(url, "", kAnswerTime), thread_([this] { Work(); }) {}

Webhook::~Webhook() {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, kLastChance, [&] { return queue_.empty(); });
  stopping_ = true;
  changed_.notify_all();
  while (!changed_.wait_for(lock, 20ms, [&] { return stopped_; })) client_.Stop();
}

void Webhook::Send(std::string body) {
  const std::lock_guard lock(mutex_);
  if (queue_.size() >= kMostQueued) return Lose("too many are waiting");
  queue_.push_back(std::move(body));
  changed_.notify_all();
}

Webhook::Counts Webhook::counts() const {
  const std::lock_guard lock(mutex_);
  return counts_;
}

void Webhook::Work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return stopping_ || !queue_.empty(); });
    if (stopping_) break;
    const std::string body = queue_.front();
    lock.unlock();
    const std::string failure = Deliver(body);
    lock.lock();
    queue_.pop_front();
    if (failure.empty()) {
      ++counts_.delivered;
    } else {
      Lose(failure);
    }
    changed_.notify_all();
  }
  stopped_ = true;
  changed_.notify_all();
}

std::string Webhook::Deliver(const std::string& body) {
  auto pause = kFirstPause;
  for (int attempt = 1;; ++attempt, pause *= 2) {
    std::string failure;
    try {
      const int status = client_.PostJson(target_, body);
      if (status / 100 == 2) return "";
      failure = fmt::format("the answer had the status {}", status);
      if (!MayPass(status)) return failure;
    } catch (const std::exception& error) {
      failure = error.what();
    }
    std::unique_lock lock(mutex_);
    if (attempt == kAttempts || changed_.wait_for(lock, pause, [&] { return stopping_; }))
      return failure;
  }
}

void Webhook::Lose(const std::string& reason) {
  ++counts_.lost;
  Log(LogLevel::kError, "webhook_failed", json::ObjectBuilder().Add("message", reason));
}

}  // namespace firn::server
