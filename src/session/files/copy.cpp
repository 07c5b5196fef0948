#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "load/copy/copy_in.h"
#include "load/copy/copy_out.h"
#include "plan/binder/staged_tables.h"
#include "plan/binder/star.h"
#include "plan/walk.h"
#include "session/files/files.h"
#include "session/files/locations.h"

namespace firn::session {
namespace {

std::optional<sql::FormatClause> FormatClauseOf(const sql::StagedTable& table) {
  return table.format ? std::optional(sql::FormatClause{table.format}) : std::nullopt;
}

// AUTO stands for the session's input or output format.
load::Settings WithSessionModels(load::Settings format, bool is_input,
                                 const StatementContext& context) {
  const Conventions conventions = context.conventions();
  for (const auto& [name, type] : {std::pair{"DATE_FORMAT", Type::Date()},
                                   {"TIME_FORMAT", Type::Time()},
                                   {"TIMESTAMP_FORMAT", Type::TimestampNtz()}}) {
    const std::string model = is_input ? conventions.FormatFor(Type::Varchar(), type)
                                       : conventions.FormatFor(type, Type::Varchar());
    if (model.empty() || !EqualsIgnoringCase(format.Text(name), "AUTO")) continue;
    format.Apply({sql::Option{.name = {name}, .value = model}}, "a file format");
  }
  return format;
}

plan::Exprs BindTransform(const sql::CopyIntoTable& copy, const plan::Relation& rows,
                          dml::Target& target, const StatementContext& context) {
  const sql::Select& select = *copy.transform->As<sql::Select>();
  const std::optional<sql::Identifier>& alias = select.from->alias;
  const plan::binder::Source source =
      plan::binder::SourceOfFiles(rows, alias ? catalog::Name{alias->name} : catalog::Name());
  const plan::binder::Scope scope = target.ScopeOf(source.columns, "the SELECT of a COPY");
  plan::Exprs values;
  for (const sql::SelectItem& written : select.items) {
    const auto* star = written.expr->As<sql::Star>();
    const auto items = star ? plan::binder::ExpandStar(*star, written.expr->position, scope)
                            : std::vector{plan::binder::Item{.source = written.expr.get()}};
    for (const plan::binder::Item& item : items) {
      values.push_back(plan::BindClock(plan::binder::BindItem(item, scope), context.now()));
    }
  }
  target.ColumnsFor(copy.columns, values.size(), copy.transform->position);
  return values;
}

load::CopyJob JobOf(const sql::CopyIntoTable& copy, dml::Target& target,
                    StatementContext& context) {
  const sql::StagedTable& from = copy.source;
  const OpenStage stage =
      StageAt(from.location, catalog::privilege::kRead, context.path(), context);
  load::Settings options(load::LoadSpecs(), stage.definition.copy_options);
  options.Apply(copy.clauses.options, "COPY INTO a table");
  if (options.Flag("PURGE"))
    StageAt(from.location, catalog::privilege::kWrite, context.path(), context);
  const load::Selection selection{from.location.path,
                                  options.IsSet("PATTERN") ? options.Text("PATTERN") : from.pattern,
                                  options.List("FILES")};
  const size_t width = copy.columns.empty() ? target.columns().size() : copy.columns.size();
  load::CopyJob job{{stage.files, load::SelectFiles(stage.files, selection),
                     FormatFor(copy.clauses.format ? copy.clauses.format : FormatClauseOf(from),
                               stage.definition, context.path(), context),
                     from.width},
                    options,
                    DestinationOf(context.Resolve(catalog::NameSpace::kRelation, copy.table,
                                                  catalog::privilege::kAny),
                                  target),
                    target.ColumnsFor(copy.columns, width, copy.table.position)};
  job.source.format = WithSessionModels(job.source.format, true, context);
  if (!copy.transform) return job;
  job.transform = [&](const plan::Relation& rows) {
    return BindTransform(copy, rows, target, context);
  };
  job.distinct = copy.transform->As<sql::Select>()->distinct;
  return job;
}

// The message, the line, the character and the column.
Row PartsOf(const load::Fault& fault, const catalog::Object& table) {
  const std::vector<catalog::TableColumn>& columns = table.table().columns;
  const auto column = std::ranges::find(columns, fault.column, &catalog::TableColumn::name);
  return {fault.message, fault.place ? Value(fault.place->line) : Value(),
          fault.place ? Value(fault.place->character) : Value(),
          column == columns.end() ? Value()
                                  : Value(fmt::format(R"("{}"["{}":{}])", table.name, column->name,
                                                      column - columns.begin() + 1))};
}

Result ReportOutcomes(const std::vector<load::FileOutcome>& outcomes, const load::CopyJob& job) {
  if (outcomes.empty()) return StatusResult("Copy executed with 0 files processed.");
  Result result = TextResult(
      {"file", "status", "rows_parsed", "rows_loaded", "error_limit", "errors_seen", "first_error",
       "first_error_line", "first_error_character", "first_error_column_name"},
      {"rows_parsed", "rows_loaded", "error_limit", "errors_seen", "first_error_line",
       "first_error_character"});
  for (const auto& [file, loaded, limit, faults] : outcomes) {
    if (faults.empty() && job.options.Flag("RETURN_FAILED_ONLY")) continue;
    const char* status = loaded.failed() ? "LOAD_FAILED" : "PARTIALLY_LOADED";
    result.rows.push_back(plan::Concat<Value>(
        {job.source.stage.NameOf(file), faults.empty() ? "LOADED" : status, loaded.rows_parsed,
         loaded.rows_loaded, limit, loaded.errors},
        faults.empty() ? Row(4) : PartsOf(faults.front(), job.destination.table)));
  }
  return result;
}

Result Validate(const load::CopyJob& job, const load::Workspace& workspace) {
  constexpr std::string_view kReturn = "RETURN_";
  const std::string mode = job.options.Text("VALIDATION_MODE");
  if (mode.ends_with("_ROWS")) {
    Result result{.rows = load::FirstRows(job, std::stoll(mode.substr(kReturn.size())), workspace)};
    for (const size_t index : job.columns) {
      const catalog::TableColumn& column = job.destination.columns()[index];
      result.columns.push_back({column.name, column.type});
    }
    return result;
  }
  Result result = TextResult({"ERROR", "FILE", "LINE", "CHARACTER", "CODE", "COLUMN_NAME",
                              "ROW_NUMBER", "REJECTED_RECORD"},
                             {"LINE", "CHARACTER", "CODE", "ROW_NUMBER"});
  for (const load::FileOutcome& outcome : load::FindFaults(job, workspace)) {
    for (const load::Fault& fault : outcome.faults) {
      const Row parts = PartsOf(fault, job.destination.table);
      result.rows.push_back({parts[0], job.source.stage.NameOf(outcome.file), parts[1], parts[2],
                             static_cast<int>(fault.code), parts[3], fault.row, fault.record});
    }
  }
  return result;
}

// A file goes only when all its rows are durable.
void CommitAndPurge(const std::vector<load::FileOutcome>& outcomes, const load::Stage& stage,
                    StatementContext& context) {
  const auto purge = [outcomes, stage] {
    try {
      for (const load::FileOutcome& outcome : outcomes) {
        if (outcome.faults.empty()) stage.Remove(outcome.file);
      }
    } catch (const std::exception&) {
      // The load stands, and its history keeps what is left from being loaded again.
    }
  };
  context.Commit();
  if (context.state().transaction) return context.state().transaction->AfterCommit(purge);
  purge();
}

Result ReportUnloaded(const std::vector<load::UnloadedFile>& files, bool detailed) {
  const std::vector<std::string> totals = {"rows_unloaded", "input_bytes", "output_bytes"};
  Result each = TextResult({"FILE_NAME", "FILE_SIZE", "ROW_COUNT"}, {"FILE_SIZE", "ROW_COUNT"});
  int64_t rows = 0;
  int64_t input = 0;
  int64_t output = 0;
  for (const load::UnloadedFile& unloaded : files) {
    each.rows.push_back({unloaded.file.path, unloaded.file.size, unloaded.rows});
    rows += unloaded.rows;
    input += unloaded.plain_size;
    output += unloaded.file.size;
  }
  return detailed ? each : Result{TextResult(totals, totals).columns, {{rows, input, output}}};
}

}  // namespace

Result Execute(const sql::CopyIntoTable& copy, StatementContext& context) {
  dml::Target target =
      dml::OpenTarget(copy.table, {"COPY", {catalog::privilege::kInsert}}, context);
  const load::CopyJob job = JobOf(copy, target, context);
  const load::Workspace workspace = WorkspaceOf(context);
  if (job.options.IsSet("VALIDATION_MODE")) return Validate(job, workspace);
  const std::vector<load::FileOutcome> outcomes = load::CopyIn(job, workspace);
  Result result = ReportOutcomes(outcomes, job);
  result.affected_rows = 0;
  for (const load::FileOutcome& outcome : outcomes)
    *result.affected_rows += outcome.load.rows_loaded;
  if (job.options.Flag("PURGE")) CommitAndPurge(outcomes, job.source.stage, context);
  return result;
}

Result Execute(const sql::CopyIntoLocation& copy, StatementContext& context) {
  load::Settings options(load::UnloadSpecs());
  options.Apply(copy.clauses.options, "COPY INTO a stage");
  if (!options.IsSet("VALIDATION_MODE")) context.BeginWrites({});  // to consume streams
  const OpenStage stage =
      StageAt(copy.location, catalog::privilege::kWrite, context.path(), context);
  const load::Settings format =
      FormatFor(copy.clauses.format, stage.definition, context.path(), context);
  const plan::BoundQuery query = plan::BindQuery(*copy.query, context.bind_context());
  if (options.IsSet("VALIDATION_MODE")) return context.Run(query);
  const load::UnloadJob job{stage.files,
                            copy.location.path,
                            WithSessionModels(format, false, context),
                            options,
                            {context.AtNow(query.plan), query.names},
                            context.query_id()};
  return ReportUnloaded(load::CopyOut(job, WorkspaceOf(context)), options.Flag("DETAILED_OUTPUT"));
}

plan::Relation ReadStagedTable(const sql::StagedTable& table, const catalog::SearchPath& path,
                               bool describing, StatementContext& context) {
  const OpenStage stage = StageAt(table.location, catalog::privilege::kRead, path, context);
  const load::Settings format = FormatFor(FormatClauseOf(table), stage.definition, path, context);
  if (describing) return load::EmptyStagedRows(format, table.width);
  return load::ReadStagedRows(
      {stage.files, stage.files.List(table.location.path, table.pattern), format, table.width},
      WorkspaceOf(context));
}

}  // namespace firn::session
