#include "server/execution/request_log.h"

#include <algorithm>
#include <cstring>

#include "base/sha256.h"

namespace firn::server {
namespace {

constexpr size_t kRememberedRequests = 10'000;

uint64_t ShortDigest(const std::string& request_id) {
  uint64_t digest = 0;
  std::memcpy(&digest, Sha256(request_id).data(), sizeof digest);
  return digest;
}

}  // namespace

void RequestLog::Add(const std::string& request_id, const QueryPtr& query) {
  if (request_id.empty()) return;
  if (entries_.size() == kRememberedRequests) entries_.pop_back();
  entries_.push_front({ShortDigest(request_id), query});
}

std::optional<QueryPtr> RequestLog::Find(const std::string& request_id) const {
  const auto found = std::ranges::find(entries_, ShortDigest(request_id), &Entry::digest);
  return found != entries_.end() ? std::optional(found->query.lock()) : std::nullopt;
}

}  // namespace firn::server
