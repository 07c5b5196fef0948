#include "session/ddl/creation.h"
#include "session/ddl/cycles.h"
#include "session/ddl/ddl.h"
#include "session/ddl/options.h"
#include "session/ddl/relation_columns.h"
#include "session/quality/attachments.h"

namespace firn::session {
namespace {

bool IsSameView(const catalog::Object& a, const catalog::Object& b) {
  const auto facts = [](const catalog::Object& object) {
    const catalog::View& view = *object.As<catalog::View>();
    return std::tie(object.owner, object.comment, view.query, view.declared_columns, view.secure,
                    view.column_comments, view.properties, object.metrics);
  };
  return facts(a) == facts(b);
}

catalog::View Define(const sql::CreateView& create) {
  for (const sql::ColumnDefinition& column : create.columns) {
    if (column.type) {
      throw Error(ErrorCode::kSyntax, "a view's column takes its type from the query",
                  column.name.position);
    }
  }
  return {.query = create.query.text,
          .text = create.text,
          .declared_columns = Declared(create.columns),
          .secure = create.secure};
}

}  // namespace

Result Execute(const sql::CreateView& create, StatementContext& context) {
  const Creation creation(sql::ObjectKind::kView, create.head, context);
  if (creation.skipped()) return StatusResult(creation.Status());

  catalog::Object view = creation.NewObject();
  view.details = Define(create);
  ApplyOptions(create.options, view);
  if (creation.existing() && IsSameView(*creation.existing(), view)) {
    view = *creation.existing();
    creation.KeepExisting();
  } else {
    creation.Install(view);
    if (!context.batching()) RefuseCycle(view, context.catalog(), create.query.position);
  }
  const plan::BindContext binding = context.describe_context(context.catalog().PathOf(view));
  plan::OutputColumns(plan::BindQuery(*create.query.query, binding), Declared(create.columns),
                      create.query.position);
  AttachAll(create.metrics, view.id, context);
  return StatusResult(creation.Status());
}

}  // namespace firn::session
