#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/clock.h"
#include "base/error.h"

namespace firn::net {

struct Url {
  bool secure = false;
  std::string host;
  int port = 0;
  std::string target = "/";

  std::string Origin() const;
};
// Empty unless it is http[s]://host[:port][/target], without a user's name or white space.
std::optional<Url> ParseUrl(std::string_view text);

// No whole answer came. Its message names the origin, and never the target.
class Unreachable : public Error {
 public:
  explicit Unreachable(std::string cause) : Error(ErrorCode::kExecution, std::move(cause)) {}
};

// A connection that is made when needed, and kept. It verifies certificates, follows no redirect
// and uses no proxy. For one thread at a time, except where noted.
class Client {
 public:
  struct Answer {
    int status = 0;
    std::string content_type;
    std::string body;
    std::string retry_after;
  };
  using Headers = std::map<std::string, std::string>;
  // Says whether to go on.
  using Receiver = std::function<bool(std::string_view)>;

  // Without `ca_file` the system's certificates count. `patience` is for each step of an exchange.
  Client(const Url& url, const std::string& ca_file, Duration patience);
  ~Client();

  // The body is `pieces` in a row. It is broken off, with an Error, once `is_wanted` says no.
  Answer Post(const std::string& target, const Headers& headers,
              const std::vector<std::string_view>& pieces, const std::function<bool()>& is_wanted);
  // With a receiver, the body of a success goes to that instead.
  Answer Get(const std::string& target, const Headers& headers, const Receiver& receive = nullptr);
  Answer Delete(const std::string& target, const Headers& headers);
  // Gives the status, and reads no further.
  int PostJson(const std::string& target, const std::string& json);

  // From any thread: fails the exchange that is under way, if any.
  void Stop();

 private:
  struct Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace firn::net
