#include "session/ddl/relation_columns.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/suggestion.h"
#include "plan/binder/roles.h"
#include "session/access/visibility.h"
#include "sql/parse.h"

namespace firn::session {

using catalog::TableColumn;

std::vector<catalog::DeclaredColumn> Declared(const sql::ColumnDefinitions& columns) {
  std::vector<catalog::DeclaredColumn> declared;
  for (const sql::ColumnDefinition& column : columns) {
    declared.push_back({column.name.name, column.type, column.comment});
  }
  return declared;
}

std::vector<TableColumn> ColumnsOf(const catalog::Object& relation, StatementContext& context) {
  if (relation.As<catalog::Stream>() != nullptr) {
    throw Error(ErrorCode::kWrongObjectKind,
                fmt::format("object '{}' is a stream, not a table or view",
                            catalog::QuoteIfNeeded(relation.name)));
  }
  const auto* view = relation.As<catalog::View>();
  if (view == nullptr) return relation.table().columns;
  const plan::BindContext binding = context.describe_context(context.catalog().PathOf(relation));
  try {
    const plan::BoundQuery query = plan::BindQuery(*sql::ParseQuery(view->query), binding);
    std::vector<TableColumn> columns = plan::OutputColumns(query, view->declared_columns, {});
    for (TableColumn& column : columns) {
      const auto comment = view->column_comments.find(column.name);
      if (comment != view->column_comments.end()) column.comment = comment->second;
    }
    return columns;
  } catch (const Error& error) {
    const Error shown =
        HoldsSecrets(relation, context) ? plan::binder::InSecureObject(error) : error;
    throw Error(shown.code(),
                fmt::format("view '{}' is no longer valid: {}",
                            context.catalog().QualifiedName(relation), shown.cause()));
  }
}

std::vector<TableColumn> ColumnsIfValid(const catalog::Object& relation,
                                        StatementContext& context) {
  try {
    return ColumnsOf(relation, context);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kCancelled) throw;
    return {};
  }
}

size_t IndexOfColumn(const sql::Identifier& name, const std::vector<TableColumn>& columns) {
  std::vector<std::string> names;
  for (const TableColumn& column : columns) {
    if (column.name == name.name) return names.size();
    names.push_back(column.name);
  }
  throw Error(ErrorCode::kInvalidIdentifier,
              fmt::format("column '{}' does not exist{}", catalog::QuoteIfNeeded(name.name),
                          DidYouMean(name.name, names)),
              name.position);
}

}  // namespace firn::session
