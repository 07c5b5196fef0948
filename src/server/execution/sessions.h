#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "base/sha256.h"
#include "server/execution/client_session.h"
#include "server/thread_group.h"

namespace firn::refresh {
class Pipelines;
}

namespace firn::server {

// What a client asks for at login. Names are exact; those left out come from the user's defaults.
struct SessionChoices {
  std::optional<std::string> role;
  std::optional<std::string> warehouse;
  std::optional<std::string> database;
  std::optional<std::string> schema;
  NamedValues parameters;
};

// The sessions of clients that have logged in, and their tokens. Thread-safe.
class Sessions {
 public:
  Sessions(refresh::Pipelines& pipelines, const Options& options)
      : pipelines_(pipelines), options_(options) {}
  ~Sessions();

  // A session that nobody else can find, and that ends with its last owner. Throws if the user
  // cannot have these choices.
  ClientSessionPtr Make(const User& user, const SessionChoices& choices) const;

  // The session token is what requests carry. The master token gets a new one when it expires.
  struct Tokens {
    std::string session;
    std::string master;
  };
  // Throws if there are too many.
  Tokens Admit(const ClientSessionPtr& session);
  // The master token is good for as long as its session lives.
  std::optional<std::pair<ClientSessionPtr, Tokens>> Renew(const std::string& master_token);

  struct Found {
    ClientSessionPtr session;  // null for an unknown token
    bool expired = false;
  };
  Found Find(const std::string& session_token) const;
  size_t size() const;
  refresh::Pipelines& pipelines() const { return pipelines_; }

  // Its tokens are void at once. Its transaction is rolled back in the background.
  void Close(int64_t id);
  void CloseAbandoned();
  void CloseAll();

 private:
  struct Entry {
    ClientSessionPtr session;
    Sha256Digest master{};
    // The latest few, since the threads of a client may each renew at once.
    std::deque<Sha256Digest> tokens;
  };
  struct Grant {
    int64_t session = 0;
    Duration expires = 0;
  };
  std::string IssueToken(Entry& entry);
  std::vector<ClientSessionPtr> All() const;

  refresh::Pipelines& pipelines_;
  const Options& options_;
  mutable std::mutex mutex_;
  std::map<int64_t, Entry> entries_;
  std::map<Sha256Digest, Grant> by_token_;
  std::map<Sha256Digest, int64_t> by_master_;
  ThreadGroup closers_;
};

}  // namespace firn::server
