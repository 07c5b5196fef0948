#pragma once

#include <memory>
#include <string>

#include "server/http/message.h"
#include "server/options.h"

namespace firn::server::http {

// An HTTP/1.1 server with a thread for each connection.
class Listener {
 public:
  // Takes the port, or throws. Clients wait until Start.
  explicit Listener(const Options& options);
  // Lets the requests under way be answered.
  ~Listener();

  const std::string& url() const;
  // `handler` runs on many threads at once.
  void Start(Handler handler);

 private:
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace firn::server::http
