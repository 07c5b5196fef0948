#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "base/sha256.h"
#include "load/stage.h"
#include "server/auth/user.h"

namespace firn::server {

// Leave to send or fetch one staged file. Drivers add no header to those requests, so the secret
// that stands for it is part of the URL.
struct TransferPermit {
  User user;
  load::Stage stage;
  std::optional<load::StagedFile> download;
  std::string upload_path;
  bool overwrite = false;
};

// Thread-safe.
class Transfers {
 public:
  explicit Transfers(Duration lifetime) : lifetime_(lifetime) {}

  std::string Issue(TransferPermit permit);
  std::optional<TransferPermit> Find(const std::string& secret) const;
  void ForgetOld();

 private:
  struct Entry {
    TransferPermit permit;
    Duration expires = 0;
  };

  Duration lifetime_;
  mutable std::mutex mutex_;
  std::map<Sha256Digest, Entry> entries_;
};

}  // namespace firn::server
