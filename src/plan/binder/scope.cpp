#include "plan/binder/scope.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/suggestion.h"
#include "base/text.h"
#include "plan/binder/call_set.h"
#include "plan/binder/expressions.h"
#include "plan/binder/grouping.h"
#include "plan/build.h"
#include "sql/limits.h"

namespace firn::plan::binder {
namespace {

using Visibility = ScopeColumn::Visibility;

Error Ambiguous(const catalog::Name& name, Position position) {
  return {ErrorCode::kAmbiguousColumn, fmt::format("ambiguous column name '{}'", SpellName(name)),
          position};
}

const Alias* FindAlias(const Scope& scope, const catalog::Name& name, Position position) {
  if (name.size() != 1) return nullptr;
  const Alias* found = nullptr;
  for (const Alias& alias : scope.aliases) {
    if (alias.name != name.front()) continue;
    if (found) throw Ambiguous(name, position);
    found = &alias;
  }
  return found;
}

void NoteCallsOf(const Alias& alias, CallSet* calls, std::string_view kind, const Scope& scope,
                 Position position) {
  if (!calls) {
    throw Error(ErrorCode::kCompilation,
                fmt::format("'{}' stands for {} function, which is not allowed in {}", alias.name,
                            kind, scope.clause),
                position);
  }
  calls->NoteUse();
}

ExprPtr ReadAlias(const Alias& alias, const Scope& scope, Position position) {
  if (!alias.value) {
    Scope earlier = scope;
    earlier.aliases = {scope.aliases.data(), &alias};
    return BindExpr(*alias.source, earlier);
  }
  if (alias.aggregated) NoteCallsOf(alias, scope.aggregates, "an aggregate", scope, position);
  if (alias.windowed) NoteCallsOf(alias, scope.windows, "a window", scope, position);
  scope.binder().Spend(alias.steps, position);
  return scope.grouping ? alias.grouped_value : alias.value;
}

ExprPtr FindParameter(const catalog::Name& name, const Scope& scope, Position position) {
  if (name.size() != 1 || !scope.query.view) return nullptr;
  for (const BoundParameter& parameter : scope.query.view->parameters) {
    if (parameter.name != name.front()) continue;
    scope.binder().Spend(parameter.steps, position);
    return parameter.value;
  }
  return nullptr;
}

ExprPtr FindOwnValue(const catalog::Name& name, const Scope& scope, Position position) {
  for (const LambdaParameter& parameter : scope.lambda_parameters) {
    if (name.size() == 1 && name.front() == parameter.name) return parameter.value;
  }
  if (scope.aliases_first) {
    if (const Alias* alias = FindAlias(scope, name, position)) {
      return ReadAlias(*alias, scope, position);
    }
  }
  const ScopeColumn* column = FindColumn(scope.columns, name, position);
  // A column that grouping has taken away no longer hides an alias: SUM(x) AS x ... HAVING x > 1.
  if (!column || (scope.grouping && !scope.grouping->KeyOf(column->column))) {
    if (const Alias* alias = FindAlias(scope, name, position)) {
      return ReadAlias(*alias, scope, position);
    }
  }
  return column ? ReadColumn(*column, scope, position) : nullptr;
}

}  // namespace

void CheckMayOpen(const catalog::Object& definition, const OpenView* reader,
                  const catalog::Catalog& catalog, Position position) {
  constexpr int kMaxOpen = 500;
  int count = 0;
  for (const OpenView* open = reader; open; open = open->reader, ++count) {
    if (open->view.id != definition.id) continue;
    const std::string name = catalog.QualifiedName(definition);
    throw Error(ErrorCode::kCompilation,
                definition.As<catalog::View>()
                    ? fmt::format("view {} reads itself, in a cycle", name)
                    : fmt::format("function {} calls itself, in a cycle", name),
                position);
  }
  if (count == kMaxOpen)
    throw sql::PastLimit("views and functions are nested too deeply", kMaxOpen, "levels", position);
}

QueryContext Scope::Nested() const {
  QueryContext nested = query;
  nested.outer = this;
  return nested;
}

bool BelongsTo(const ScopeColumn& column, const catalog::Name& qualifier) {
  return qualifier.size() <= column.table.size() &&
         std::equal(qualifier.rbegin(), qualifier.rend(), column.table.rbegin());
}

ScopeColumns StarColumns(std::span<const ScopeColumn> columns, const catalog::Name& qualifier) {
  ScopeColumns found;
  for (const ScopeColumn& column : columns) {
    const bool shown = qualifier.empty() ? column.visibility == Visibility::kPlain
                                         : column.visibility != Visibility::kHidden;
    if (shown && BelongsTo(column, qualifier)) found.push_back(column);
  }
  return found;
}

const ScopeColumn* FindColumn(std::span<const ScopeColumn> columns, const catalog::Name& name,
                              Position position) {
  const catalog::Name qualifier(name.begin(), name.end() - 1);
  const ScopeColumn* found = nullptr;
  for (const ScopeColumn& column : columns) {
    if (column.name != name.back() || !BelongsTo(column, qualifier)) continue;
    if (qualifier.empty() && column.visibility == Visibility::kQualified) continue;
    if (found) throw Ambiguous(name, position);
    found = &column;
  }
  return found;
}

ExprPtr ReadColumn(const ScopeColumn& column, const Scope& scope, Position position) {
  if (column.column.type.Is(TypeKind::kNull)) return Null(Type::Null());
  if (!scope.grouping) return Ref(column.column);
  if (ExprPtr key = scope.grouping->KeyOf(column.column)) return key;
  catalog::Name name = {column.name};
  if (!column.table.empty()) name.insert(name.begin(), column.table.back());
  throw Error(ErrorCode::kNotGrouped,
              fmt::format("'{}' in {} is not a valid group by expression: it is neither an "
                          "aggregate nor in the GROUP BY clause",
                          SpellName(name), scope.clause),
              position);
}

ExprPtr FindValue(const catalog::Name& name, const Scope& scope, Position position) {
  if (ExprPtr value = FindParameter(name, scope, position)) return value;
  for (const Scope* level = &scope; level; level = level->query.outer) {
    if (ExprPtr value = FindOwnValue(name, *level, position)) return value;
  }
  return nullptr;
}

Error InvalidIdentifier(const catalog::Name& name, const Scope& scope, Position position) {
  std::vector<std::string> candidates;
  for (const Scope* level = &scope; level; level = level->query.outer) {
    for (const ScopeColumn& column : level->columns) {
      if (name.size() > 1 && !column.table.empty()) {
        candidates.push_back(SpellName({column.table.back(), column.name}));
      } else {
        candidates.push_back(SpellName({column.name}));
      }
    }
    for (const Alias& alias : level->aliases) candidates.push_back(SpellName({alias.name}));
  }
  if (const OpenView* open = scope.query.view) {
    for (const BoundParameter& each : open->parameters)
      candidates.push_back(SpellName({each.name}));
  }
  const std::string spelled = SpellName(name);
  const auto same_letters = std::ranges::find_if(candidates, [&](std::string candidate) {
    std::erase(candidate, '"');
    return EqualsIgnoringCase(candidate, JoinText(name, "."));
  });
  const std::string hint = same_letters == candidates.end()
                               ? DidYouMean(spelled, candidates)
                               : fmt::format("; did you mean {}?", *same_letters);
  return {ErrorCode::kInvalidIdentifier, fmt::format("invalid identifier '{}'{}", spelled, hint),
          position};
}

std::string SpellName(const catalog::Name& name) {
  std::vector<std::string> parts;
  for (const std::string& part : name) parts.push_back(catalog::QuoteIfNeeded(part));
  return JoinText(parts, ".");
}

Source SourceOf(const Relation& relation, const catalog::Name& table) {
  Source source{relation.plan, {}};
  for (size_t i = 0; i < relation.names.size(); ++i) {
    source.columns.push_back({relation.names[i], relation.plan->columns[i], table});
  }
  return source;
}

}  // namespace firn::plan::binder
