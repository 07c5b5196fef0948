// cpp-httplib reads and writes the messages. The sockets are ours, since its own loop has a fixed
// pool that idle clients use up, polls them busily, and bounds neither headers nor their time.
#include "server/http/listener.h"

#include <fmt/core.h>
#include <httplib.h>

#include <array>
#include <charconv>
#include <thread>

#include "base/log/log.h"
#include "base/text.h"
#include "server/http/socket.h"
#include "server/thread_group.h"
#include "server/uptime.h"

namespace firn::server::http {
namespace {

constexpr int64_t kMaxHeadBytes = 64 << 10;
constexpr Duration kHeadTime = 10 * kSecond;
constexpr Duration kSilence = 60 * kSecond;  // within a body, either way
constexpr Duration kKeepAlive = 5 * kMinute;
constexpr int kRefusingThreads = 64;

// A socket with a buffer, and an allowance of bytes and time for what is being read.
class MeteredStream : public httplib::Stream {
 public:
  explicit MeteredStream(Socket& socket) : socket_(socket) {}

  // False if no request has begun in time.
  bool AwaitRequest(Duration patience) {
    if (unread_.empty() && !Fill(Uptime() + patience)) return false;
    allowance_ = kMaxHeadBytes;
    head_deadline_ = Uptime() + kHeadTime;
    return true;
  }

  void AllowBody(int64_t bytes) {
    allowance_ = bytes;
    head_deadline_.reset();
  }

  bool exhausted() const { return allowance_ <= 0; }
  bool hung_up() const { return hung_up_; }

  ssize_t read(char* bytes, size_t size) override {
    if (exhausted()) return -1;
    if (unread_.empty() && !Fill(head_deadline_.value_or(Uptime() + kSilence))) return -1;
    size = unread_.copy(bytes, size);
    unread_.remove_prefix(size);
    allowance_ -= static_cast<int64_t>(size);
    return static_cast<ssize_t>(size);
  }

  ssize_t write(const char* bytes, size_t size) override {
    for (size_t done = 0; done < size;) {
      const ssize_t written = socket_.Write(bytes + done, size - done, Uptime() + kSilence);
      if (written == 0) hung_up_ = true;
      if (written <= 0) return -1;
      done += written;
    }
    return static_cast<ssize_t>(size);
  }

  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return 0; }

 private:
  bool Fill(Duration deadline) {
    const ssize_t size = socket_.Read(buffer_.data(), buffer_.size(), deadline);
    if (size == 0) hung_up_ = true;
    if (size > 0) unread_ = {buffer_.data(), static_cast<size_t>(size)};
    return size > 0;
  }

  Socket& socket_;
  std::array<char, 16384> buffer_{};
  std::string_view unread_;
  int64_t allowance_ = 0;
  std::optional<Duration> head_deadline_;
  bool hung_up_ = false;
};

// One request and its response.
class Exchange {
 public:
  Exchange(MeteredStream& stream, const Handler& handler, Request start)
      : stream_(stream), handler_(handler), request_(std::move(start)) {}

  // Whether the next bytes are those of another request.
  bool complete() const { return answered_ && !body_pending_; }

  // Takes what we need, and hides what would make the library act on its own: routing by regular
  // expressions, forms, ranges and compression.
  void TakeHead(httplib::Request& head) {
    head_ = &head;
    request_.method = head.method;
    request_.path = std::exchange(head.path, "/");
    request_.parameters.insert(head.params.begin(), head.params.end());
    for (const auto& [name, value] : head.headers)
      request_.headers.emplace(AsciiLower(name), value);
    for (const char* name : {"Accept-Encoding", "Content-Type", "Content-Encoding"})
      head.headers.erase(name);
    head.ranges.clear();

    const std::string length = request_.Header("content-length");
    std::from_chars(length.data(), length.data() + length.size(), length_);
    chunked_ = head.has_header("Transfer-Encoding");
    body_pending_ = chunked_ || (!length.empty() && length != "0");
    if (const std::string host = request_.Header("host"); !host.empty()) {
      const bool secure =
          request_.origin.starts_with("https") || request_.Header("x-forwarded-proto") == "https";
      request_.origin = (secure ? "https://" : "http://") + host;
    }
  }

  // `reader` is null for a method that takes no body.
  void Answer(const httplib::ContentReader* reader, httplib::Response& out) {
    request_.read_body = [&](int64_t limit, bool unpack, const BodyConsumer& consume) {
      if (reader != nullptr && body_pending_) ReadBody(*reader, limit, unpack, consume);
    };
    Response response = Handle();
    if (body_pending_ && !body_begun_ && !chunked_ && length_ <= kMebibyte) SkipBody();
    answered_ = true;
    if (!complete()) out.set_header("Connection", "close");
    Write(std::move(response), out);
  }

  static void Write(Response response, httplib::Response& out) {
    out.status = response.status;
    response.headers.emplace("Cache-Control", "no-store");
    response.headers.emplace("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers) out.set_header(name, value);
    if (!response.file || response.file->bytes().empty()) {
      out.set_header("Content-Type", response.content_type);
      out.body = std::move(response.body);
      return;
    }
    out.set_content_provider(
        response.file->bytes().size(), response.content_type,
        [file = *response.file](size_t offset, size_t size, httplib::DataSink& sink) {
          return sink.write(file.bytes().data() + offset, size);
        });
  }

 private:
  Response Handle() {
    try {
      return handler_(request_);
    } catch (const Refusal& refusal) {
      return Refused(refusal.status(), refusal.what());
    } catch (const std::exception& failure) {
      LogFailure("a request failed", failure);
      return Refused(500, failure.what());
    }
  }

  void SkipBody() {
    try {
      request_.read_body(kMebibyte, false, [](std::string_view) {});
    } catch (const Refusal&) {
      // The connection closes instead.
    }
  }

  void ReadBody(const httplib::ContentReader& reader, int64_t limit, bool unpack,
                const BodyConsumer& consume) {
    body_begun_ = true;
    const auto too_large = [&](std::string_view when) {
      return Refusal(413, fmt::format("the request has more than {} bytes{}", limit, when));
    };
    if (length_ > limit) throw too_large("");
    const std::string encoding = unpack ? AsciiLower(request_.Header("content-encoding")) : "";
    const bool packed = !encoding.empty() && encoding != "identity";
    if (packed && encoding != "gzip") throw Refusal(415, "the only Content-Encoding taken is gzip");
    if (packed) head_->set_header("Content-Encoding", encoding);
    stream_.AllowBody(limit + kMaxHeadBytes + limit / 64);  // with room for the sizes of chunks
    int64_t size = 0;
    const bool whole = reader([&](const char* bytes, size_t count) {
      size += static_cast<int64_t>(count);
      if (size <= limit) consume({bytes, count});
      return size <= limit;
    });
    if (size > limit || stream_.exhausted()) throw too_large(packed ? " once unpacked" : "");
    if (!whole) throw Refusal(400, "the body of the request is cut short or damaged");
    body_pending_ = false;
  }

  MeteredStream& stream_;
  const Handler& handler_;
  Request request_;
  httplib::Request* head_ = nullptr;
  int64_t length_ = 0;
  bool chunked_ = false;
  bool body_pending_ = false;
  bool body_begun_ = false;
  bool answered_ = false;
};

// The library's callbacks carry no context, and a connection has its thread to itself.
thread_local Exchange* current_exchange = nullptr;

class Codec : public httplib::Server {
 public:
  explicit Codec(int listening) {
    svr_sock_ = listening;  // or it takes itself for stopped
    set_keep_alive_timeout(kKeepAlive / kSecond);
    set_keep_alive_max_count(std::numeric_limits<int>::max());
    const auto with_body = [](const httplib::Request&, httplib::Response& out,
                              const httplib::ContentReader& reader) {
      current_exchange->Answer(&reader, out);
    };
    Post("/", with_body).Put("/", with_body);
    set_pre_routing_handler([](const httplib::Request& head, httplib::Response& out) {
      if (head.method == "POST" || head.method == "PUT") return HandlerResponse::Unhandled;
      current_exchange->Answer(nullptr, out);
      return HandlerResponse::Handled;
    });
    set_error_handler([](const httplib::Request&, httplib::Response& out) {
      if (!out.body.empty()) return;
      out.set_header("Connection", "close");
      Exchange::Write(
          Refused(out.status, fmt::format("the request is malformed, or its head is late or has "
                                          "more than {} bytes, or {} in one line",
                                          kMaxHeadBytes, CPPHTTPLIB_HEADER_MAX_LENGTH)),
          out);
      out.set_header("Content-Length", std::to_string(out.body.size()));
    });
  }

  // Whether the connection can go on.
  bool Process(MeteredStream& stream, Exchange& exchange, bool last) {
    current_exchange = &exchange;
    bool closed = false;
    const bool written = process_request(stream, last, closed,
                                         [&](httplib::Request& head) { exchange.TakeHead(head); });
    return written && !closed && !last && exchange.complete();
  }
};

std::string UrlOf(const Options& options, int port) {
  const bool is_ipv6 = options.host.find(':') != std::string::npos;
  return fmt::format("{}://{}:{}", options.tls ? "https" : "http",
                     is_ipv6 ? "[" + options.host + "]" : options.host, port);
}

}  // namespace

class Listener::Implementation {
 public:
  explicit Implementation(const Options& options)
      : max_connections_(options.max_connections),
        tls_(options.tls ? LoadTls(*options.tls) : nullptr),
        listening_(Listen(options)),
        url_(UrlOf(options, PortOf(listening_))),
        codec_(listening_.get()) {}

  ~Implementation() {
    stopping_ = true;
    stop_.Raise();
  }

  const std::string& url() const { return url_; }

  void Start(Handler handler) {
    handler_ = std::move(handler);
    acceptor_ = std::jthread([this] {
      while (std::optional<Accepted> client = Accept(listening_, stop_)) Admit(std::move(*client));
    });
  }

 private:
  void Admit(Accepted accepted) {
    const bool refused = serving_.size() >= max_connections_;
    if (refused && refusing_.size() >= kRefusingThreads) return;
    try {
      (refused ? refusing_ : serving_)
          .Start([this, refused, client = std::make_shared<Accepted>(std::move(accepted))] {
            Converse(*client, refused);
          });
    } catch (const std::system_error&) {
      // Without a thread, all that can be done is to close.
    }
  }

  void Converse(Accepted& client, bool refused) {
    const Handler refuse = [&](Request&) {
      Response response = Refused(
          503, fmt::format("the server has its limit of {} connections open", max_connections_));
      response.headers["Retry-After"] = "1";
      return response;
    };
    const auto peer = std::make_shared<Peer>();
    peer->address = client.address;
    Socket socket(std::move(client.descriptor), tls_, stop_);
    MeteredStream stream(socket);
    for (Duration patience = kHeadTime; stream.AwaitRequest(patience); patience = kKeepAlive) {
      Exchange exchange(stream, refused ? refuse : handler_, {.origin = url_, .peer = peer});
      if (ProcessSafely(stream, exchange, refused || stopping_)) continue;
      socket.Linger();
      break;
    }
    peer->hung_up = stream.hung_up();
  }

  bool ProcessSafely(MeteredStream& stream, Exchange& exchange, bool last) {
    try {
      return codec_.Process(stream, exchange, last);
    } catch (const std::exception&) {
      return false;
    }
  }

  int max_connections_;
  TlsContext tls_;
  Descriptor listening_;
  std::string url_;
  Codec codec_;
  Handler handler_;
  StopSignal stop_;
  std::atomic<bool> stopping_ = false;
  ThreadGroup serving_;
  ThreadGroup refusing_;
  std::jthread acceptor_;  // last, so that it ends first
};

Listener::Listener(const Options& options)
    : implementation_(std::make_unique<Implementation>(options)) {}

Listener::~Listener() = default;

const std::string& Listener::url() const { return implementation_->url(); }

void Listener::Start(Handler handler) { implementation_->Start(std::move(handler)); }

}  // namespace firn::server::http
