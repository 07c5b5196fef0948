#include "server/execution/runner.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/scoped_change.h"
#include "base/text.h"
#include "session/scripting/scripting.h"
#include "session/session.h"
#include "session/statement_kind.h"
#include "sql/lexer.h"
#include "sql/parse_statement.h"
#include "sql/splitter.h"
#include "store/store.h"

namespace firn::server {
namespace {

using session::StatementKind;

constexpr ErrorCode kWrongStatementCount{8};
constexpr ErrorCode kEmptyStatement{900};

std::vector<std::string> SplitStatements(std::string_view text) {
  sql::StatementSplitter splitter;
  std::vector<std::string> statements;
  for (sql::StatementText& statement : splitter.Feed(text))
    statements.push_back(std::move(statement.text));
  if (auto last = splitter.Finish()) statements.push_back(std::move(last->text));
  return statements;
}

size_t CountQuestionMarks(std::string_view text) {
  return std::ranges::count_if(sql::Tokenize(text), [](const sql::Token& token) {
    return token.kind == sql::TokenKind::kSymbol && token.text == "?";
  });
}

// Whatever is wrong with the text is reported when it runs.
std::optional<sql::Statement> TryParse(std::string_view text) {
  try {
    return sql::ParseStatement(text);
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool OnlyCancels(std::string_view text) {
  constexpr size_t kLongest = 4096;
  const auto statement = text.size() <= kLongest ? TryParse(text) : std::nullopt;
  if (!statement) return false;
  const auto* written = statement->As<sql::CallProcedure>();
  const auto call = written != nullptr ? *written : session::AsSystemCall(*statement);
  return call && call->name.parts.size() == 1 && call->name.parts[0].starts_with("SYSTEM$CANCEL_");
}

// Gives some parameters of a session other values for as long as it lives.
class ParameterOverride {
 public:
  ParameterOverride(const NamedValues& values, session::Parameters& parameters)
      : values_(values), parameters_(parameters), before_(parameters) {
    session::Parameters changed = parameters;
    SetParameters(values, changed);
    parameters = std::move(changed);
  }

  ~ParameterOverride() {
    for (const auto& [name, value] : values_) parameters_.CopyFrom(before_, AsciiUpper(name));
  }

 private:
  const NamedValues& values_;
  session::Parameters& parameters_;
  session::Parameters before_;
};

}  // namespace

void Runner::Run() noexcept {
  Ending ending = Observed(*query_, submission_.text,
                           [&](Ending& own) { RunSubmission(ChooseSession(), own); });
  if (has_turn_) client_->RememberContext();
  fork_.reset();
  const bool is_whole =
      !ending.rows || (ending.rows->chunk_count() == 1 && ending.outcome.parts.empty());
  const bool is_slow = since_arrival_.Elapsed() > 10 * kSecond;
  queries_.Shelve(query_, *client_, submission_.async || is_slow || !is_whole);
  query_->End(std::move(ending.outcome), std::move(ending.rows));
  client_->Leave(*query_);
}

Runner::Ending Runner::Observed(const Query& query, std::string_view text,
                                const std::function<void(Ending&)>& work) {
  for (const auto& observer : queries_.observers_) observer->Started(query, text);
  Ending ending{.rows = std::make_shared<Spool>(queries_.space_)};
  Outcome& outcome = ending.outcome;
  try {
    work(ending);
    ending.rows->Finish();
    outcome.row_count = ending.rows->row_count();
  } catch (const Error& error) {
    outcome.failure = query_->cancellation().value_or(error);
  } catch (const std::exception& failure) {
    outcome.failure.emplace(ErrorCode::kInternal, std::string("internal error: ") + failure.what());
  }
  if (outcome.failure) ending.rows.reset();
  outcome.ended_on = queries_.store_.clock().Now();
  for (const auto& observer : queries_.observers_) observer->Ended(query, text, outcome);
  return ending;
}

session::Session& Runner::ChooseSession() {
  // It would wait in vain behind what it is to cancel.
  if (!client_->IsFirstInLine(*query_) && OnlyCancels(submission_.text)) return StepAside({});
  session::Session& own = client_->AwaitTurn(*query_);
  has_turn_ = !CanRunAside(own);
  if (has_turn_) return own;
  session::ResultHistory earlier = own.state().history;
  own.state().history.AddKeptElsewhere(query_->id());
  return StepAside(std::move(earlier));
}

session::Session& Runner::StepAside(session::ResultHistory history) {
  fork_ = std::make_shared<session::Session>(queries_.sessions_.pipelines(), client_->context());
  fork_->state().history = std::move(history);
  client_->StepAside(*query_);
  return *fork_;
}

bool Runner::CanRunAside(session::Session& session) const {
  using enum StatementKind;
  if (!submission_.async || session.in_transaction() || !session.state().parameters.autocommit())
    return false;
  const std::optional<sql::Statement> statement = TryParse(submission_.text);
  if (!statement) return false;
  const StatementKind kind = session::KindOf(*statement);
  // Making a database, schema or warehouse also makes it current.
  return kind != kUse && kind != kSetting && kind != kTransaction &&
         !statement->As<sql::CreateContainer>();
}

void Runner::RunSubmission(session::Session& session, Ending& ending) {
  session::SessionState& state = session.state();
  const ScopedChange<session::Host*> hosted(state.host, this);
  const ParameterOverride overridden(submission_.parameters, state.parameters);
  ending.outcome.facts = FactsOf(session);
  if (submission_.answer)
    return RunStatement(*query_, submission_.text, std::move(submission_.values), session, ending);
  const std::vector<std::string> statements = SplitStatements(submission_.text);
  const auto expected = static_cast<size_t>(state.parameters.Number("MULTI_STATEMENT_COUNT"));
  if (statements.empty()) throw Error(kEmptyStatement, "Empty SQL statement.");
  if (expected != 0 && expected != statements.size()) {
    throw Error(kWrongStatementCount,
                fmt::format("Actual statement count {} did not match the desired statement count "
                            "{}. MULTI_STATEMENT_COUNT sets it, and 0 allows any.",
                            statements.size(), expected));
  }
  if (statements.size() > 1) {
    RunScript(statements, session, ending);
  } else {
    RunStatement(*query_, submission_.text, std::move(submission_.values), session, ending);
  }
  if (submission_.alone && session.in_transaction()) {
    throw Error(ErrorCode::kExecution,
                "the request left a transaction open, which was rolled back; send BEGIN, the "
                "statements and COMMIT in one request");
  }
  if (fork_ && session.in_transaction()) {
    throw Error(ErrorCode::kExecution,
                "the asynchronous statement left a transaction open, which was rolled back");
  }
}

// Each statement takes as many of the values as it has question marks.
void Runner::RunScript(const std::vector<std::string>& statements, session::Session& session,
                       Ending& ending) {
  ending.outcome.kind = StatementKind::kScript;
  const session::Result done{{{"multiple statement execution", Type::Varchar()}},
                             {{"Multiple statements executed successfully."}}};
  ending.rows->Begin(done.columns);
  if (submission_.describe_only) return;
  Values unused = std::move(submission_.values);
  for (const std::string& text : statements) {
    const QueryPtr part = ending.outcome.parts.emplace_back(queries_.NewPart(*client_));
    Ending own = Observed(*part, text, [&](Ending& of_part) {
      Values values;
      for (std::vector<TypedValue>& row : unused) {
        const auto end =
            row.begin() + static_cast<ptrdiff_t>(std::min(CountQuestionMarks(text), row.size()));
        values.emplace_back(row.begin(), end);
        row.erase(row.begin(), end);
      }
      if (!values.empty() && values.front().empty()) values.clear();
      RunStatement(*part, text, std::move(values), session, of_part);
    });
    part->End(std::move(own.outcome), std::move(own.rows));
    if (const std::optional<Error>& failure = part->outcome()->failure) {
      throw Error(failure->code(),
                  fmt::format("statement {} of {}: {}", ending.outcome.parts.size(),
                              statements.size(), failure->what()));
    }
  }
  ending.outcome.facts = FactsOf(session);
  ending.rows->Add(done.rows.front());
}

void Runner::RunStatement(const Query& query, std::string_view text, Values values,
                          session::Session& session, Ending& ending) {
  if (const std::optional<Error> reason = query_->cancellation()) throw Error(*reason);
  Outcome& outcome = ending.outcome;
  query_->RunOn(&session, TimeLeft(session.state().parameters));
  const std::shared_ptr<void> running(nullptr, [&](void*) {
    query_->RunOn(nullptr);
    outcome.facts = FactsOf(session);
  });
  const session::Request request{query.id(), text, std::move(values), submission_.describe_only};
  const session::Reply reply = submission_.answer
                                   ? submission_.answer(session, request, *ending.rows)
                                   : session.Answer(request, *ending.rows);
  outcome.kind = reply.kind;
  outcome.affected_rows = reply.affected_rows;
  outcome.transfer = std::exchange(offer_, std::nullopt);
  // With a variable for its stage, a statement shows its kind only when it runs.
  if (outcome.transfer)
    outcome.kind = outcome.transfer->upload ? StatementKind::kPut : StatementKind::kGet;
  if (submission_.describe_only) outcome.bind_count = CountQuestionMarks(text);
  if (outcome.transfer && &query != query_.get())
    throw Unsupported("PUT or GET among several statements");
}

std::optional<Duration> Runner::TimeLeft(const session::Parameters& parameters) const {
  std::optional<Duration> left;
  if (const int64_t seconds = parameters.Number("STATEMENT_TIMEOUT_IN_SECONDS"); seconds > 0)
    left = seconds * kSecond;
  if (!submission_.timeout) return left;
  const Duration of_request =
      std::max<Duration>(*submission_.timeout - since_arrival_.Elapsed(), 0);
  return std::min(left.value_or(of_request), of_request);
}

std::shared_ptr<const session::KeptResult> Runner::FindResult(const std::string& query_id) {
  const QueryPtr query = queries_.Find(client_->user(), AsciiLower(query_id));
  return query ? query->rows() : nullptr;
}

bool Runner::CancelQuery(const std::string& query_id) {
  if (const QueryPtr query = queries_.Find(client_->user(), AsciiLower(query_id)))
    return query->Cancel();
  throw Error(ErrorCode::kNotFound, fmt::format("statement {} not found", query_id));
}

int Runner::CancelQueriesOf(int64_t session) {
  const auto cancel = [&](const QueryPtr& query) {
    return query != query_ && query->session_id() == session &&
           client_->user().Reaches(query->user()) && query->Cancel();
  };
  return static_cast<int>(std::ranges::count_if(queries_.unfinished(), cancel));
}

}  // namespace firn::server
