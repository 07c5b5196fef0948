#include "server/transfers.h"

#include "base/secret.h"
#include "server/uptime.h"

namespace firn::server {

std::string Transfers::Issue(TransferPermit permit) {
  std::string secret = NewSecret();
  const std::lock_guard lock(mutex_);
  entries_.emplace(Sha256(secret), Entry{std::move(permit), Uptime() + lifetime_});
  return secret;
}

std::optional<TransferPermit> Transfers::Find(const std::string& secret) const {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(Sha256(secret));
  if (found == entries_.end() || Uptime() >= found->second.expires) return std::nullopt;
  return found->second.permit;
}

void Transfers::ForgetOld() {
  const Duration now = Uptime();
  const std::lock_guard lock(mutex_);
  std::erase_if(entries_, [&](const auto& entry) { return now >= entry.second.expires; });
}

}  // namespace firn::server
