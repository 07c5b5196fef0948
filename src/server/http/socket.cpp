#include "server/http/socket.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <thread>

#include "base/error.h"
#include "server/uptime.h"

namespace firn::server::http {
namespace {

// How long a slow client may hold up the end of a connection, or of the server.
constexpr Duration kLastWords = 2 * kSecond;

void SwitchOn(const Descriptor& descriptor, int level, int option) {
  const int on = 1;
  setsockopt(descriptor.get(), level, option, &on, sizeof on);
}

bool IsLoopback(const sockaddr& address) {
  if (address.sa_family == AF_INET6)
    return IN6_IS_ADDR_LOOPBACK(&reinterpret_cast<const sockaddr_in6&>(address).sin6_addr);
  return ntohl(reinterpret_cast<const sockaddr_in&>(address).sin_addr.s_addr) >> 24 == 127;
}

std::pair<ssize_t, short> PlainOutcome(ssize_t result, short event) {
  if (result >= 0) return {result, 0};
  return {errno == EAGAIN || errno == EINTR ? -1 : 0, event};
}

[[noreturn]] void FailTls(std::string_view what, const std::string& path) {
  std::array<char, 256> reason{};
  ERR_error_string_n(ERR_get_error(), reason.data(), reason.size());
  throw Error(ErrorCode::kInvalidValue,
              fmt::format("cannot use {} as the TLS {} ({})", path, what, reason.data()));
}

}  // namespace

Descriptor::Descriptor(int number) : number_(number) {
  if (number < 0) return;
  fcntl(number, F_SETFD, FD_CLOEXEC);
  fcntl(number, F_SETFL, O_NONBLOCK);
}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

StopSignal::StopSignal() {
  std::array<int, 2> ends{};
  FIRN_CHECK(pipe(ends.data()) == 0);
  read_end_ = Descriptor(ends[0]);
  write_end_ = Descriptor(ends[1]);
}

void StopSignal::Raise() { FIRN_CHECK(write(write_end_.get(), "!", 1) == 1); }

TlsContext LoadTls(const TlsFiles& files) {
  TlsContext context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
  SSL_CTX_set_options(context.get(), SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_COMPRESSION);
  SSL_CTX_set_mode(context.get(), SSL_MODE_ENABLE_PARTIAL_WRITE);
  // A key with a pass phrase fails rather than prompts.
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return 0; });
  if (SSL_CTX_use_certificate_chain_file(context.get(), files.certificate.c_str()) != 1)
    FailTls("certificate", files.certificate);
  if (SSL_CTX_use_PrivateKey_file(context.get(), files.key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context.get()) != 1) {
    FailTls("key", files.key);
  }
  return context;
}

Socket::Socket(Descriptor descriptor, const TlsContext& tls, const StopSignal& stop)
    : descriptor_(std::move(descriptor)), stop_(stop) {
  SwitchOn(descriptor_, IPPROTO_TCP, TCP_NODELAY);
  if (!tls) return;
  tls_.reset(SSL_new(tls.get()), SSL_free);
  SSL_set_fd(tls_.get(), descriptor_.get());
  SSL_set_accept_state(tls_.get());  // the first read shakes hands
}

std::pair<ssize_t, short> Socket::TlsOutcome(int result) const {
  if (result > 0) return {result, 0};
  const int reason = SSL_get_error(tls_.get(), result);
  ERR_clear_error();
  if (reason == SSL_ERROR_WANT_READ) return {-1, POLLIN};
  return {reason == SSL_ERROR_WANT_WRITE ? -1 : 0, POLLOUT};
}

template <typename Attempt>
ssize_t Socket::Retry(Duration deadline, bool writing, const Attempt& attempt) {
  bool stopping = false;
  while (true) {
    const auto [result, event] = attempt();
    if (result >= 0) return result;
    const Duration left = deadline - Uptime();
    if (left <= 0) return -1;
    std::array<pollfd, 2> watched{{{descriptor_.get(), event, 0}, {stop_.descriptor(), POLLIN, 0}}};
    poll(watched.data(), stopping ? 1 : 2, static_cast<int>(left / kMillisecond) + 1);
    if (watched[1].revents == 0) continue;
    if (!writing) return -1;
    stopping = true;
    deadline = std::min(deadline, Uptime() + kLastWords);
  }
}

ssize_t Socket::Read(char* bytes, size_t size, Duration deadline) {
  return Retry(deadline, false, [&] {
    return tls_ ? TlsOutcome(SSL_read(tls_.get(), bytes, static_cast<int>(size)))
                : PlainOutcome(read(descriptor_.get(), bytes, size), POLLIN);
  });
}

ssize_t Socket::Write(const char* bytes, size_t size, Duration deadline) {
  size = std::min<size_t>(size, kMebibyte);
  return Retry(deadline, true, [&] {
    return tls_ ? TlsOutcome(SSL_write(tls_.get(), bytes, static_cast<int>(size)))
                : PlainOutcome(write(descriptor_.get(), bytes, size), POLLOUT);
  });
}

void Socket::Linger() {
  if (tls_) SSL_shutdown(tls_.get());
  tls_.reset();
  shutdown(descriptor_.get(), SHUT_WR);
  const Duration deadline = Uptime() + kLastWords;
  std::array<char, 65536> ignored{};
  while (Uptime() < deadline && Read(ignored.data(), ignored.size(), deadline) > 0) {
  }
}

Descriptor Listen(const Options& options) {
  const auto fail = [&](std::string_view reason) {
    return Error(ErrorCode::kInvalidValue, fmt::format("cannot listen on {} port {}: {}",
                                                       options.host, options.port, reason));
  };
  const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  const int status =
      getaddrinfo(options.host.c_str(), std::to_string(options.port).c_str(), &hints, &found);
  if (status != 0) throw fail(gai_strerror(status));
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);
  const addrinfo* chosen = found;
  while (chosen != nullptr && chosen->ai_family != AF_INET) chosen = chosen->ai_next;
  if (chosen == nullptr) chosen = found;
  if (!IsLoopback(*chosen->ai_addr) && !options.tls && !options.allow_plain_http) {
    throw fail(
        "passwords and data would cross the network unencrypted; give --tls-cert and --tls-key, "
        "or --allow-plain-http");
  }
  Descriptor listening(socket(chosen->ai_family, SOCK_STREAM, 0));
  SwitchOn(listening, SOL_SOCKET, SO_REUSEADDR);
  if (bind(listening.get(), chosen->ai_addr, chosen->ai_addrlen) != 0 ||
      listen(listening.get(), SOMAXCONN) != 0) {
    throw fail(std::strerror(errno));
  }
  return listening;
}

int PortOf(const Descriptor& listening) {
  sockaddr_in6 address{};  // both families have the port in one place
  socklen_t size = sizeof address;
  getsockname(listening.get(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin6_port);
}

std::optional<Accepted> Accept(const Descriptor& listening, const StopSignal& stop) {
  while (true) {
    std::array<pollfd, 2> watched{{{listening.get(), POLLIN, 0}, {stop.descriptor(), POLLIN, 0}}};
    poll(watched.data(), watched.size(), -1);
    if (watched[1].revents != 0) return std::nullopt;
    sockaddr_storage storage{};
    socklen_t size = sizeof storage;
    auto* address = reinterpret_cast<sockaddr*>(&storage);
    const int number = accept(listening.get(), address, &size);
    if (number < 0) {
      // Out of descriptors, the client stays in the queue and the poll would spin.
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      continue;
    }
    std::array<char, NI_MAXHOST> host{};
    getnameinfo(address, size, host.data(), host.size(), nullptr, 0, NI_NUMERICHOST);
    return Accepted{Descriptor(number), host.data()};
  }
}

}  // namespace firn::server::http
