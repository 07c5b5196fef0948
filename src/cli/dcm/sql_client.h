#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/time_zone.h"
#include "cli/connection.h"
#include "session/result.h"

namespace firn::cli {

// All that `firn dcm` needs of a store.
class SqlClient {
 public:
  virtual ~SqlClient() = default;

  // `texts` are the values of :1, :2, ... Throws Error.
  virtual session::Result Execute(const std::string& statement,
                                  const std::vector<std::string>& texts = {}) = 0;
  // Makes it the session's role. False if it is missing or out of reach.
  virtual bool ActAs(const std::string& role) = 0;
  virtual TimeZone time_zone() const = 0;
};

std::unique_ptr<SqlClient> OpenLocalClient(const StoreFlags& flags);

}  // namespace firn::cli
