#include "server/execution/sessions.h"

#include <fmt/core.h>

#include "base/secret.h"
#include "server/uptime.h"
#include "session/session.h"
#include "session/session_state.h"

namespace firn::server {
namespace {

constexpr size_t kMaxSessions = 10'000;

}  // namespace

Sessions::~Sessions() { CloseAll(); }

ClientSessionPtr Sessions::Make(const User& user, const SessionChoices& choices) const {
  if (user.only_role && choices.role.value_or(*user.only_role) != user.only_role) {
    throw Error(ErrorCode::kNotAuthorized,
                fmt::format("the access token is restricted to the role {}", *user.only_role));
  }
  auto session = std::make_unique<session::Session>(
      pipelines_, session::Login{user.name, user.only_role ? user.only_role : choices.role,
                                 user.only_role.has_value(), choices.warehouse, choices.database,
                                 choices.schema});
  session->state().holds_folder = user.holds_folder;
  SetParameters(choices.parameters, session->state().parameters);
  return std::make_shared<ClientSession>(user, std::move(session));
}

Sessions::Tokens Sessions::Admit(const ClientSessionPtr& session) {
  const std::string master = NewSecret();
  const std::lock_guard lock(mutex_);
  if (entries_.size() >= kMaxSessions) {
    throw Error(ErrorCode::kExecution,
                fmt::format("the server has its limit of {} sessions open", kMaxSessions));
  }
  Entry& entry = entries_[session->id()] = {session, Sha256(master)};
  by_master_[entry.master] = session->id();
  return {IssueToken(entry), master};
}

std::string Sessions::IssueToken(Entry& entry) {
  constexpr size_t kTokensInUse = 16;
  if (entry.tokens.size() == kTokensInUse) {
    by_token_.erase(entry.tokens.front());
    entry.tokens.pop_front();
  }
  std::string token = NewSecret();
  entry.tokens.push_back(Sha256(token));
  by_token_[entry.tokens.back()] = {entry.session->id(), Uptime() + options_.token_lifetime};
  return token;
}

std::optional<std::pair<ClientSessionPtr, Sessions::Tokens>> Sessions::Renew(
    const std::string& master_token) {
  const std::lock_guard lock(mutex_);
  const auto found = by_master_.find(Sha256(master_token));
  if (found == by_master_.end()) return std::nullopt;
  Entry& entry = entries_.at(found->second);
  return std::pair(entry.session, Tokens{IssueToken(entry), master_token});
}

Sessions::Found Sessions::Find(const std::string& session_token) const {
  const Sha256Digest digest = Sha256(session_token);
  const std::lock_guard lock(mutex_);
  const auto found = by_token_.find(digest);
  if (found == by_token_.end()) return {};
  return {entries_.at(found->second.session).session, Uptime() >= found->second.expires};
}

size_t Sessions::size() const {
  const std::lock_guard lock(mutex_);
  return entries_.size();
}

void Sessions::Close(int64_t id) {
  std::unique_lock lock(mutex_);
  const auto node = entries_.extract(id);
  if (!node) return;
  const Entry& entry = node.mapped();
  by_master_.erase(entry.master);
  for (const Sha256Digest& token : entry.tokens) by_token_.erase(token);
  lock.unlock();
  entry.session->Close();
  try {
    closers_.Start([session = entry.session] { session->Finish(); });
  } catch (const std::system_error&) {
    // Its destructor does the same.
  }
}

std::vector<ClientSessionPtr> Sessions::All() const {
  const std::lock_guard lock(mutex_);
  std::vector<ClientSessionPtr> sessions;
  for (const auto& [id, entry] : entries_) sessions.push_back(entry.session);
  return sessions;
}

void Sessions::CloseAbandoned() {
  for (const ClientSessionPtr& session : All()) {
    if (session->CloseIfAbandoned(options_)) Close(session->id());
  }
}

void Sessions::CloseAll() {
  for (const ClientSessionPtr& session : All()) Close(session->id());
  closers_.Join();
}

}  // namespace firn::server
