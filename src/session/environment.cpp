#include "session/environment.h"

#include <fmt/core.h>

#include "plan/build.h"
#include "plan/frozen_predicate.h"
#include "session/access/show_grants.h"
#include "session/activity/query_history.h"
#include "session/context_functions.h"
#include "session/control/remote.h"
#include "session/dynamic/dynamic.h"
#include "session/files/files.h"
#include "session/frozen/audit.h"
#include "session/frozen/functions.h"
#include "session/history/time_travel.h"
#include "session/quality/quality_functions.h"
#include "session/show/information_schema.h"
#include "session/show/listing.h"
#include "sql/ast/query.h"

namespace firn::session {
namespace {

plan::Relation ScanResult(const plan::ConstantArguments& arguments, bool describing,
                          StatementContext& context) {
  const ResultHistory& history = context.state().history;
  if (arguments.positional.size() > 1 || !arguments.named.empty()) {
    throw Error(ErrorCode::kArgumentCount, "RESULT_SCAN takes one query id or number");
  }
  TypedValue id =
      arguments.positional.empty() ? TypedValue{Type::Number(), -1} : arguments.positional.front();
  if (!id.type.Is(TypeKind::kVarchar)) id.value = QueryIdOf(id, history);
  if (id.value.is_null()) {
    throw Error(ErrorCode::kNotFound, "RESULT_SCAN found no such statement in this session");
  }
  if (Host* host = context.state().host) {
    if (const auto kept = host->FindResult(id.value.text()))
      return ScanKeptResult(*kept, describing, context);
  }
  return AsRelation(history.Get(id.value.text()));
}

const Result& PipedResult(const plan::ConstantArguments& arguments, const SessionState& state) {
  for (size_t back = 1; back <= state.piped.size(); ++back) {
    if (arguments.positional.size() != 1 || arguments.positional.front().value != Value(back))
      continue;
    return state.history.Get(state.piped[state.piped.size() - back]);
  }
  throw Error(ErrorCode::kNotFound, "no statement is that many places earlier in a pipe (->>)",
              arguments.position);
}

class SessionEnvironment : public plan::Environment {
 public:
  SessionEnvironment(StatementContext& context, BindPurpose purpose)
      : context_(context),
        describing_(purpose == BindPurpose::kDescribe),
        history_(MakeHistory(context, purpose)) {}

  Value Evaluate(const plan::ExprPtr& constant) override {
    if (const auto* literal = constant->As<plan::Literal>()) return literal->value;
    const plan::PlanPtr row = plan::MakeProject(plan::MakeSingleRow(), {plan::Assign(constant)});
    return context_.transaction().Rows(context_.AtNow(row)).front().front();
  }

  std::optional<std::vector<Row>> Rows(const plan::PlanPtr& query) override {
    return context_.transaction().Rows(context_.AtNow(query));
  }

  plan::PlanPtr Stage(const plan::PlanPtr& query) override {
    return describing_ ? nullptr : context_.transaction().Stage(context_.AtNow(query)).plan;
  }

  std::optional<TypedValue> Variable(const std::string& name) override {
    const auto found = context_.state().variables.find(name);
    if (found == context_.state().variables.end()) return std::nullopt;
    return found->second.value;
  }

  // A definition outlives the statement's values, so it sees none.
  std::optional<TypedValue> BoundValue(const std::string& name) override {
    return describing_ ? std::nullopt : context_.bindings().Find(name);
  }

  std::optional<TypedValue> BareVariable(const catalog::Name& name) override {
    const Bindings& bindings = context_.bindings();
    return bindings.bare_names && !describing_ ? bindings.named(name) : std::nullopt;
  }

  bool HasContextFunction(const std::string& name) override { return IsContextFunction(name); }

  TypedValue CallContextFunction(const std::string& name,
                                 const plan::ConstantArguments& arguments) override {
    if (describing_ && (name == "GET_DDL" || name == "SYSTEM$FROZEN_DIGEST"))
      return {Type::Varchar(), Value()};
    return session::CallContextFunction(name, arguments, context_);
  }

  std::optional<plan::Relation> CallTableFunction(
      const catalog::Name& name, const plan::ConstantArguments& arguments) override {
    if (auto rows = CallFileFunction(name, arguments, context_)) return rows;
    const BindPurpose purpose = describing_ ? BindPurpose::kDescribe : BindPurpose::kRun;
    if (auto rows = CallQualityFunction(name, arguments, purpose, context_)) return rows;
    if (auto rows = CallQueryHistory(name, arguments, purpose, context_)) return rows;
    if (name.back() == "FROZEN_DRIFT") return CallFrozenDrift(arguments, describing_, context_);
    if (name == catalog::Name{sql::kPipedResult})
      return AsRelation(PipedResult(arguments, context_.state()));
    if (name != catalog::Name{"RESULT_SCAN"}) {
      return CallDynamicTableFunction(name, arguments, context_);
    }
    try {
      return ScanResult(arguments, describing_, context_);
    } catch (const Error& error) {
      throw error.At(arguments.position);
    }
  }

  std::optional<plan::Relation> InformationSchemaView(const catalog::Object& database,
                                                      const std::string& name) override {
    if (name == "DYNAMIC_TABLES") return DynamicTablesView(database, context_);
    if (name == "FROZEN_REGION_HISTORY") return FrozenRegionHistory(context_);
    const catalog::Object* described = describing_ ? nullptr : &database;
    std::optional<Result> view = ReadPrivilegeView(name, described, context_);
    if (!view) view = ReadInformationSchema(name, described, context_);
    return view ? std::optional(AsRelation(*view)) : std::nullopt;
  }

  std::optional<plan::Relation> SnowflakeView(const catalog::Name& name,
                                              Position position) override {
    const BindPurpose purpose = describing_ ? BindPurpose::kDescribe : BindPurpose::kRun;
    if (auto rows = ReadQueryHistoryView(name, position, purpose, context_)) return rows;
    return ReadQualityView(name, context_.now());
  }

  std::optional<plan::Relation> ReadStage(const sql::StagedTable& table,
                                          const catalog::SearchPath& path) override {
    return ReadStagedTable(table, path, describing_, context_);
  }

  void CheckReadable(const catalog::Object& table, Position position) override {
    if (describing_ || table.dynamic() == nullptr) return;
    const store::RefreshProgress* progress =
        context_.transaction().snapshot().FindProgress(table.id);
    if (progress != nullptr && progress->data_timestamp) return;
    throw Error(ErrorCode::kNotInitialized,
                fmt::format("dynamic table '{}' is not initialized; run a manual refresh or wait "
                            "for a scheduled one",
                            context_.catalog().QualifiedName(table)),
                position);
  }

  void NoteSecret() override { context_.transaction().WithholdValues(); }

  plan::History& HistoryFor(const std::string& /*feature*/, Position /*position*/) override {
    return *history_;
  }

  plan::ExprPtr IsFrozen(const catalog::Object& table, const plan::FrozenPredicate& predicate,
                         const plan::Columns& row) override {
    const auto& region = context_.transaction().snapshot().Progress(table.id).region;
    return region && !describing_ ? plan::IsTrue(predicate.At(region->times(), row))
                                  : plan::Bool(false);
  }

 private:
  StatementContext& context_;
  bool describing_;
  std::unique_ptr<plan::History> history_;
};

}  // namespace

std::unique_ptr<plan::Environment> MakeEnvironment(StatementContext& context, BindPurpose purpose) {
  return std::make_unique<SessionEnvironment>(context, purpose);
}

}  // namespace firn::session
