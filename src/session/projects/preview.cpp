#include <fmt/core.h>

#include <algorithm>

#include "plan/build.h"
#include "plan/walk.h"
#include "refresh/compile.h"
#include "session/projects/actions.h"
#include "session/projects/application.h"
#include "sql/parse.h"
#include "sql/printer.h"

namespace firn::session {
namespace {

// Puts the result of its query in place of each dynamic table that the project defines.
class Previewer {
 public:
  Previewer(const Application& application, StatementContext& context)
      : application_(application), context_(context) {}

  plan::PlanPtr Expand(const plan::PlanPtr& query) {
    return plan::RewritePlans(query, [&](const plan::PlanPtr& part) {
      const auto* scan = part->As<plan::Scan>();
      const bool is_computed = scan != nullptr && application_.definitions.contains(scan->table) &&
                               context_.catalog().Get(scan->table).dynamic() != nullptr &&
                               scan->slice.kind == plan::Slice::Kind::kCurrent;
      return is_computed ? Read(*scan, part->columns) : part;
    });
  }

 private:
  plan::PlanPtr Read(const plan::Scan& scan, const plan::Columns& columns) {
    const catalog::Object& table = context_.catalog().Get(scan.table);
    if (!computed_.contains(table.id)) {
      const refresh::Compiled compiled =
          refresh::Compile(table, context_.catalog(), context_.transaction());
      computed_[table.id] =
          context_.transaction().Stage(context_.AtNow(Expand(compiled.query))).plan;
    }
    const auto& stored = *computed_.at(table.id)->As<plan::PhysicalScan>();
    const std::vector<catalog::TableColumn>& all = table.table().columns;
    plan::PhysicalScan read{stored.table};
    for (const plan::FieldId field : scan.fields) {
      read.fields.push_back(stored.fields.at(
          std::ranges::find(all, field, &catalog::TableColumn::field) - all.begin()));
    }
    return plan::MakePlan({std::move(read), {}, columns});
  }

  const Application& application_;
  StatementContext& context_;
  std::map<catalog::ObjectId, plan::PlanPtr> computed_;
};

// The binder refuses to read a dynamic table that has never been refreshed.
void PretendInitialized(const Application& application, StatementContext& context) {
  store::Transaction& transaction = context.transaction();
  for (const auto& [id, definition] : application.definitions) {
    if (context.catalog().Get(id).dynamic() == nullptr) continue;
    store::RefreshProgress progress = transaction.snapshot().Progress(id);
    progress.data_timestamp = context.now();
    transaction.PutProgress(id, std::move(progress));
  }
}

}  // namespace

Result PreviewProject(const ProjectRun& run, StatementContext& context) {
  const std::vector<project::Definition> definitions =
      project::ReadDefinitions(run.sources.rendered);
  context.BeginRehearsal();
  const Application application = ApplyDefinitions(run.name, definitions, {}, context);
  const catalog::Object object = context.Resolve(catalog::NameSpace::kRelation,
                                                 run.statement.object, catalog::privilege::kSelect);
  if (!application.definitions.contains(object.id)) {
    throw Error(
        ErrorCode::kNotFound,
        fmt::format("the project does not define {}", context.catalog().QualifiedName(object)),
        run.statement.object.position);
  }
  PretendInitialized(application, context);
  const sql::QueryPtr query = sql::ParseQuery(
      "SELECT * FROM " + sql::PrintQualifiedName(project::FullNameOf(object, context.catalog())));
  plan::Relation rows = plan::BindQuery(*query, context.bind_context());
  rows.plan = Previewer(application, context).Expand(rows.plan);
  if (run.statement.limit) rows.plan = plan::MakeSort(rows.plan, {.limit = run.statement.limit});
  Result result = context.Run(rows);
  context.Discard();
  return result;
}

}  // namespace firn::session
