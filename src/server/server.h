#pragma once

#include <memory>
#include <string>

#include "server/options.h"

namespace firn::refresh {
class Pipelines;
}

namespace firn::server {

// Serves a store to Snowflake's clients, from construction until destruction, which cancels the
// running statements and rolls back the open transactions.
class Server {
 public:
  // Throws if it cannot, or may not, listen as the options say.
  Server(refresh::Pipelines& pipelines, const Options& options);
  ~Server();

  const std::string& url() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace firn::server
