#include "server/command/command_routes.h"

#include <charconv>

#include "base/scoped_change.h"
#include "server/command/received_command.h"
#include "session/session.h"
#include "session/session_state.h"
#include "store/store.h"

namespace firn::server {
namespace {

// Short, since only between two answers can the client cancel or show progress.
constexpr Duration kCommandPoll = 100 * kMillisecond;

session::Reply AnswerCommand(ReceivedCommand& received, session::Session& session,
                             const session::Request& request, session::RowSink& sink) {
  const ScopedChange<load::ClientFiles*> files(session.state().client_files, &received);
  if (std::holds_alternative<session::RunSql>(received.command()))
    return session.Answer(request, sink);
  const session::Result result = session::Perform(received.command(), session);
  sink.Begin(result.columns);
  for (const Row& row : result.rows) sink.Add(row);
  return {.affected_rows = result.affected_rows};
}

void AddResult(const Query& query, const Outcome& outcome, Call& call, ReplyMessage& reply) {
  const std::shared_ptr<const Spool> rows = query.rows();
  reply.result = {rows->columns(), rows->ReadChunk(0), outcome.affected_rows};
  reply.chunk_count = static_cast<int64_t>(rows->chunk_count());
  if (outcome.kind == session::StatementKind::kQuery) {
    const Conventions conventions = outcome.facts.parameters.conventions();
    for (session::ResultColumn& column : reply.result.columns)
      column.format = conventions.FormatFor(column.type, Type::Varchar());
  }
  if (!outcome.transfer) return;
  for (const load::StagedFile& file : outcome.transfer->downloads) {
    const std::string key =
        call.services.transfers.Issue({call.user, outcome.transfer->stage, file});
    reply.downloads.push_back(
        {file.path.substr(file.path.rfind('/') + 1), "/stage-files?key=" + key});
  }
}

http::Response ReplyOn(const Query& query, Call& call) {
  ReplyMessage reply{.id = query.id()};
  if (const Outcome* outcome = query.Await(kCommandPoll)) {
    const SessionFacts& facts = outcome->facts;
    reply.ended = true;
    reply.failure = outcome->failure;
    reply.surroundings = {facts.parameters.time_zone(), facts.path.database, facts.path.schema,
                          facts.in_transaction};
    if (!outcome->failure) AddResult(query, *outcome, call, reply);
  } else {
    reply.progress = query.Progress();
  }
  return {.body = Encode(std::move(reply)), .content_type = kMessageType};
}

http::Response SubmitCommand(Call& call) {
  const auto received = std::make_shared<ReceivedCommand>(
      call.request, call.services.options, call.services.pipelines.store().WorkFolder());
  Submission submission{.request_id = call.request.Parameter("requestId")};
  if (const auto* run = std::get_if<session::RunSql>(&received->command())) {
    submission.text = run->text;
    if (!run->texts.empty()) submission.values = {session::AsBindValues(run->texts)};
  }
  submission.answer = [received, client = call.session](session::Session& session,
                                                        const session::Request& request,
                                                        session::RowSink& sink) {
    const session::Reply reply = AnswerCommand(*received, session, request, sink);
    if (auto parcel = received->TakeParcel()) client->SetParcel(std::move(parcel));
    return reply;
  };
  return ReplyOn(*call.services.queries.Submit(call.session, std::move(submission)), call);
}

QueryPtr NamedCommand(const Call& call) {
  if (QueryPtr query = call.services.queries.Find(call.user, call.request.captures[0]))
    return query;
  throw http::Refusal(404, "the command is not known, or no longer kept");
}

http::Response FollowCommand(Call& call) {
  const QueryPtr query = NamedCommand(call);
  if (call.request.Parameter("cancel") == "true")
    query->Cancel({ErrorCode::kCancelled, "the statement was cancelled"});
  return ReplyOn(*query, call);
}

size_t LastCapturedIndex(const Call& call, size_t count, const char* otherwise) {
  const std::string& number = call.request.captures.back();
  size_t index = count;
  std::from_chars(number.data(), number.data() + number.size(), index);
  if (index >= count) throw http::Refusal(404, otherwise);
  return index;
}

http::Response SendCommandChunk(Call& call) {
  const std::shared_ptr<const Spool> rows = NamedCommand(call)->rows();
  const size_t index = LastCapturedIndex(call, rows->chunk_count(), "the result has no such chunk");
  return {.body = Encode(rows->ReadChunk(index)), .content_type = kMessageType};
}

std::shared_ptr<const Parcel> ParcelOf(const Call& call) {
  if (auto parcel = call.session ? call.session->parcel() : nullptr) return parcel;
  throw http::Refusal(404, "the session has made no backup or export");
}

http::Response ListParcel(Call& call) {
  const std::shared_ptr<const Parcel> parcel = ParcelOf(call);
  std::vector<Row> rows;
  for (const std::string& file : parcel->files)
    rows.push_back({file, std::filesystem::file_size(parcel->folder.path() / file)});
  return {.body = Encode(std::move(rows)), .content_type = kMessageType};
}

http::Response SendParcelFile(Call& call) {
  const std::shared_ptr<const Parcel> parcel = ParcelOf(call);
  const size_t index = LastCapturedIndex(call, parcel->files.size(), "there is no such file");
  return {.content_type = "application/octet-stream",
          .file = load::MappedFile::Open(parcel->folder.path() / parcel->files[index], {})};
}

}  // namespace

void AddCommandRoutes(Router& router) {
  const std::string path = kCommandsPath;
  router.Add("POST", path, Needs::kSession, SubmitCommand);
  router.Add("POST", path + "/{}", Needs::kSession, FollowCommand);
  router.Add("GET", path + "/{}/chunks/{}", Needs::kSession, SendCommandChunk);
  router.Add("GET", kParcelPath, Needs::kSession, ListParcel);
  router.Add("GET", std::string(kParcelPath) + "/{}", Needs::kUser, SendParcelFile);
}

}  // namespace firn::server
