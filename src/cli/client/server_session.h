#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/client/client_flags.h"
#include "session/commands/command.h"

namespace firn::cli {

// A login to a server, which is renewed as needed and lasts until destruction. Whatever the server
// refuses is thrown as an Error.
class ServerSession {
 public:
  explicit ServerSession(const ServerAccess& access);
  ~ServerSession();

  // Without the time zone, which comes with each reply.
  const session::Surroundings& first_surroundings() const { return first_surroundings_; }

  // Throws if the server would refuse a command of these sizes, which it could do only by hanging
  // up.
  void CheckSizes(int64_t message_bytes, int64_t file_bytes) const;

  // These give the body of the answer. If the connection fails they ask once more, so the request
  // must be one that may be repeated. Ctrl-C breaks off a transfer.
  std::string Post(const std::string& target, const std::vector<std::string_view>& body = {});
  std::string Get(const std::string& target);
  // This one asks only once.
  void Download(const std::string& target, const std::function<void(std::string_view)>& receive);

 private:
  using Headers = net::Client::Headers;

  std::string Ask(const std::function<net::Client::Answer(const Headers&)>& exchange);
  // Gives the data of an answer that is meant for drivers.
  std::string PostAsDriver(const std::string& target, const std::string& token,
                           const std::string& body = "{}");
  void Renew();
  void RenewIfOld();

  net::Client http_;
  std::string token_;
  std::string master_token_;
  Duration token_lifetime_ = 0;
  int64_t max_request_bytes_ = 0;
  int64_t max_upload_bytes_ = 0;
  Stopwatch token_age_;
  session::Surroundings first_surroundings_;
};

}  // namespace firn::cli
