#pragma once

#include <sys/types.h>

#include <memory>
#include <string>
#include <utility>

#include "base/clock.h"
#include "server/options.h"

// NOLINTBEGIN(readability-identifier-naming)
struct ssl_st;
struct ssl_ctx_st;
// NOLINTEND(readability-identifier-naming)

namespace firn::server::http {

class Descriptor {
 public:
  explicit Descriptor(int number = -1);  // makes it non-blocking, and hides it from children
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor();

  int get() const { return number_; }

 private:
  int number_;
};

// Once it is raised, nobody waits for a client any longer. Thread-safe.
class StopSignal {
 public:
  StopSignal();
  void Raise();
  int descriptor() const { return read_end_.get(); }

 private:
  Descriptor read_end_;
  Descriptor write_end_;
};

using TlsContext = std::shared_ptr<ssl_ctx_st>;
// Throws if the files cannot be read, or do not belong together.
TlsContext LoadTls(const TlsFiles& files);

// An accepted connection, with or without TLS. Deadlines are in Uptime.
class Socket {
 public:
  Socket(Descriptor descriptor, const TlsContext& tls, const StopSignal& stop);

  // These give the number of bytes, 0 if the client has closed, and -1 if time ran out.
  ssize_t Read(char* bytes, size_t size, Duration deadline);
  ssize_t Write(const char* bytes, size_t size, Duration deadline);

  // Closing with bytes unread would reset the connection, and the client would miss the answer.
  void Linger();

 private:
  // `attempt` gives a result as Read does, or -1 and the poll events to wait for.
  template <typename Attempt>
  ssize_t Retry(Duration deadline, bool writing, const Attempt& attempt);
  std::pair<ssize_t, short> TlsOutcome(int result) const;

  Descriptor descriptor_;
  std::shared_ptr<ssl_st> tls_;
  const StopSignal& stop_;
};

// Throws if the address cannot be had, or if the options do not allow plain HTTP on it.
Descriptor Listen(const Options& options);
int PortOf(const Descriptor& listening);

struct Accepted {
  Descriptor descriptor;
  std::string address;
};
// Waits for a client. Empty once `stop` is raised.
std::optional<Accepted> Accept(const Descriptor& listening, const StopSignal& stop);

}  // namespace firn::server::http
