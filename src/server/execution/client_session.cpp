#include "server/execution/client_session.h"

#include <algorithm>

#include "base/text.h"
#include "server/uptime.h"
#include "session/session.h"
#include "sql/ast/ddl.h"

namespace firn::server {
namespace {

// A client that has closed its connection may only be between two of them.
constexpr Duration kGraceAfterHangUp = 5 * kSecond;

bool Remove(const Query& query, std::vector<QueryPtr>& queries) {
  return std::erase_if(queries, [&](const QueryPtr& other) { return other.get() == &query; }) > 0;
}

bool IsForDrivers(std::string_view name) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"CLIENT_", "PYTHON_", "JDBC_", "ODBC_", "JS_", "GO_",
                                              "SNOWPARK_", "ENABLE_", "QUERY_RESULT_FORMAT",
                                              "QUERY_CONTEXT_", "SERVICE_NAME"},
      [&](std::string_view start) { return name.starts_with(start); });
}

}  // namespace

SessionFacts FactsOf(session::Session& session) {
  const session::SessionState& state = session.state();
  return {state.role, state.warehouse, state.path, state.parameters, session.in_transaction()};
}

void SetParameters(const NamedValues& values, session::Parameters& parameters) {
  for (const auto& [given_name, value] : values) {
    const std::string name = AsciiUpper(given_name);
    if (session::Parameters::Exists(name) || !IsForDrivers(name))
      parameters.Set({.name = {name}, .value = value});
  }
}

ClientSession::ClientSession(User user, std::unique_ptr<session::Session> session)
    : user_(std::move(user)),
      session_(std::move(session)),
      id_(session_->state().id),
      context_(session_->state()),
      last_request_(Uptime()),
      last_statement_(last_request_) {}

ClientSession::~ClientSession() = default;

void ClientSession::Touch(std::shared_ptr<const http::Peer> peer) {
  const std::lock_guard lock(mutex_);
  last_request_ = Uptime();
  peer_ = std::move(peer);
}

void ClientSession::Join(const QueryPtr& query) {
  const std::lock_guard lock(mutex_);
  if (closed_) throw Error(ErrorCode::kCancelled, "the session is closed");
  line_.push_back(query);
}

session::Session& ClientSession::AwaitTurn(const Query& query) {
  constexpr std::chrono::milliseconds kCancelPoll(50);
  std::unique_lock lock(mutex_);
  while (true) {
    if (const std::optional<Error> reason = query.cancellation()) throw Error(*reason);
    if (line_.front().get() == &query) return *session_;
    moved_.wait_for(lock, kCancelPoll);
  }
}

void ClientSession::StepAside(const Query& query) {
  const std::lock_guard lock(mutex_);
  aside_.push_back(*std::ranges::find(line_, &query, &QueryPtr::get));
  Remove(query, line_);
  moved_.notify_all();
}

void ClientSession::Leave(const Query& query) {
  const std::lock_guard lock(mutex_);
  if (!Remove(query, line_)) Remove(query, aside_);
  last_statement_ = Uptime();
  moved_.notify_all();
}

bool ClientSession::IsFirstInLine(const Query& query) const {
  const std::lock_guard lock(mutex_);
  return line_.front().get() == &query;
}

session::SessionContext ClientSession::context() const {
  const std::lock_guard lock(mutex_);
  return context_;
}

void ClientSession::RememberContext() {
  const std::lock_guard lock(mutex_);
  context_ = session_->state();
}

void ClientSession::Close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  for (const QueryPtr& query : line_)
    query->Cancel({ErrorCode::kCancelled, "SQL execution canceled: the session was closed"});
}

bool ClientSession::CloseIfAbandoned(const Options& options) {
  const std::lock_guard lock(mutex_);
  if (closed_ || !line_.empty()) return false;
  const Duration idle = Uptime() - last_statement_;
  const Duration silent = std::min(idle, Uptime() - last_request_);
  closed_ = silent >= options.session_timeout && aside_.empty();
  if (const auto& transaction = session_->state().transaction) {
    const bool gone = peer_ && peer_->hung_up && silent >= kGraceAfterHangUp;
    closed_ |= idle >= options.transaction_timeout || (gone && transaction->locks().IsAwaited());
  }
  return closed_;
}

std::shared_ptr<const Parcel> ClientSession::parcel() const {
  const std::lock_guard lock(mutex_);
  return parcel_;
}

void ClientSession::SetParcel(std::shared_ptr<const Parcel> parcel) {
  const std::lock_guard lock(mutex_);
  parcel_.swap(parcel);
}

void ClientSession::Finish() {
  std::unique_lock lock(mutex_);
  moved_.wait(lock, [&] { return line_.empty(); });
  lock.unlock();
  session_->channel().Reset();
  session_->state().transaction.reset();
  lock.lock();
  moved_.wait(lock, [&] { return aside_.empty(); });
  lock.unlock();
  session_.reset();
  SetParcel(nullptr);
}

}  // namespace firn::server
