#include "session/history/time_travel.h"

#include <fmt/core.h>

#include "base/overloaded.h"
#include "base/query_id.h"
#include "session/history/streams.h"
#include "store/versions.h"

namespace firn::session {
namespace {

using catalog::Object;
using plan::TimePoint;
using plan::Version;
using store::StreamOffset;

[[noreturn]] void FailTimeTravel(const Object& table, const std::string& why,
                                 StatementContext& context) {
  throw Error(ErrorCode::kTimeTravel,
              fmt::format("time travel data is not available for {} '{}': {}", table.kind_name(),
                          context.catalog().QualifiedName(table), why));
}

StreamOffset IfKept(const Object& table, std::optional<Version> version, Instant time,
                    StatementContext& context) {
  const int days = table.table().retention_days;
  if (time > context.now() && !version)
    FailTimeTravel(table, "the requested time is in the future", context);
  if (!version && time <= table.created_on)
    FailTimeTravel(table, "the requested time is before its creation", context);
  if (time < context.now() - days * kDay) {
    FailTimeTravel(table,
                   fmt::format("the requested time is beyond its retention period of {} day{}",
                               days, days == 1 ? "" : "s"),
                   context);
  }
  if (!version)
    FailTimeTravel(table,
                   "the requested time is before its creation, or before what an earlier retention "
                   "period kept",
                   context);
  if (table.dynamic() != nullptr && *version == 0)
    FailTimeTravel(table, "it was not initialized at the requested time", context);
  return {*version, time};
}

StreamOffset AtInstant(const Object& table, Instant time, bool before, StatementContext& context) {
  if (time > context.now()) return IfKept(table, std::nullopt, time, context);
  return IfKept(table,
                store::VersionAtTime(table.id, before ? time - 1 : time, context.transaction()),
                time, context);
}

StreamOffset AtStatement(const Object& table, const std::string& id, bool before,
                         StatementContext& context) {
  const std::vector<store::CommitStamp> commits = store::CommitsOf(id, context.transaction());
  if (!commits.empty()) {
    const auto [number, time] = before ? commits.front() : commits.back();
    return IfKept(
        table,
        store::VersionAtCommit(table.id, before ? number - 1 : number, context.transaction()), time,
        context);
  }
  if (RanInSession(id, context.state().history))
    return AtInstant(table, StartOfQuery(id), false, context);
  throw Error(ErrorCode::kTimeTravel,
              fmt::format("statement '{}' was not found, or is beyond the retention period", id));
}

// A stream holds the versions of its own table beyond the retention period.
StreamOffset AtStream(const Object& table, const Object& stream, StatementContext& context) {
  const StreamOffset offset = FreshOffset(stream, context.transaction().snapshot(), {});
  if (stream.As<catalog::Stream>()->table == table.id) return {offset.version, offset.time};
  return AtInstant(table, offset.time, false, context);
}

class StoredHistory : public plan::History {
 public:
  explicit StoredHistory(StatementContext& context) : context_(context) {}

  Version VersionAt(const Object& table, const TimePoint& point) override {
    return LocatePoint(table, point, context_).version;
  }
  Version LatestVersion(const Object& table) override {
    if (table.iceberg() != nullptr) throw Unsupported("CHANGES of an Iceberg table");
    return context_.transaction().snapshot().Table(table.id).head.version;
  }
  plan::ChangeSpan ReadStream(const Object& stream, Position position) override {
    return context_.write_locks() != nullptr ? ConsumeStream(stream, position, context_)
                                             : PeekStream(stream, position, context_);
  }

 private:
  StatementContext& context_;
};

class BlankHistory : public plan::History {
 public:
  Version VersionAt(const Object& /*table*/, const TimePoint& /*point*/) override { return 0; }
  Version LatestVersion(const Object& /*table*/) override { return 0; }
  plan::ChangeSpan ReadStream(const Object& /*stream*/, Position /*position*/) override {
    return {};
  }
};

}  // namespace

bool RanInSession(const std::string& statement_id, const ResultHistory& history) {
  for (int64_t number = -1; history.QueryId(number); --number) {
    if (history.QueryId(number) == statement_id) return true;
  }
  return false;
}

StreamOffset LocatePoint(const Object& table, const TimePoint& point, StatementContext& context) {
  if (table.iceberg() != nullptr)
    throw Unsupported("time travel on an Iceberg table", point.position);
  try {
    return std::visit(
        Overloaded{[&](Instant time) { return AtInstant(table, time, point.before, context); },
                   [&](const TimePoint::Statement& statement) {
                     return AtStatement(table, statement.id, point.before, context);
                   },
                   [&](TimePoint::Stream stream) {
                     return AtStream(table, context.catalog().Get(stream.id), context);
                   }},
        point.moment);
  } catch (const Error& error) {
    throw error.At(point.position);
  }
}

std::unique_ptr<plan::History> MakeHistory(StatementContext& context, BindPurpose purpose) {
  if (purpose == BindPurpose::kDescribe) return std::make_unique<BlankHistory>();
  return std::make_unique<StoredHistory>(context);
}

}  // namespace firn::session
