#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "load/io/mapped_file.h"

namespace firn::server::http {

// One TCP connection.
struct Peer {
  std::string address;
  std::atomic<bool> hung_up = false;  // the client, not the server, has closed it
};

// Thrown to answer with an HTTP error status.
class Refusal : public std::runtime_error {
 public:
  Refusal(int status, const std::string& reason) : std::runtime_error(reason), status_(status) {}
  int status() const { return status_; }

 private:
  int status_;
};

using BodyConsumer = std::function<void(std::string_view)>;

struct Request {
  std::string method;
  std::string path;
  std::vector<std::string> captures;  // the parts of the path that the route left open
  std::map<std::string, std::string> parameters;
  std::map<std::string, std::string> headers;  // by lower-case name
  std::string origin;                          // as the client names this server: http://host:port
  std::shared_ptr<const Peer> peer;

  // The body is read only on demand, and once. Throws a Refusal if it has more than `limit` bytes,
  // as sent or unpacked. With `unpack` false a Content-Encoding is left in place.
  std::function<void(int64_t limit, bool unpack, const BodyConsumer&)> read_body;

  // Empty if missing.
  std::string Parameter(const std::string& name) const;
  std::string Header(const std::string& name) const;
  std::string Body(int64_t limit) const;
};

struct Response {
  int status = 200;
  std::string body;
  std::string content_type = "application/json";
  std::map<std::string, std::string> headers;
  std::optional<load::MappedFile> file;  // in place of the body
};

// What a client is told of a Refusal.
Response Refused(int status, std::string_view reason);

using Handler = std::function<Response(Request&)>;

}  // namespace firn::server::http
