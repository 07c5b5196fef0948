#include "plan/dependencies.h"

#include <algorithm>

#include "plan/functions/functions.h"
#include "sql/parse.h"
#include "sql/table_names.h"

namespace firn::plan {
namespace {

using catalog::NameSpace;
using catalog::Routine;

bool MayAnswer(const Routine& function, const sql::CalledName& call) {
  if (function.is_metric()) return !call.as_table && call.arguments == function.table_widths.size();
  const auto& parameters = function.parameters;
  return function.returns_table == call.as_table && call.arguments <= parameters.size() &&
         (call.arguments == parameters.size() || !parameters[call.arguments].default_sql.empty());
}

// What a definition depends on does not change with what its owner may read.
catalog::SearchPath PathSeeingAll(const catalog::Object& object, const catalog::Catalog& catalog) {
  catalog::SearchPath path = catalog.PathOf(object);
  path.actor.reset();
  return path;
}

class DependencyFinder {
 public:
  explicit DependencyFinder(const catalog::Catalog& catalog) : catalog_(catalog) {}

  Dependencies Find(const std::vector<sql::UsedNames>& texts, const catalog::SearchPath& path) {
    for (const sql::UsedNames& names : texts) Add(names, path, found_.relations);
    // The list grows on the way.
    for (size_t next = 0; next < found_.functions.size(); ++next) {
      const catalog::Object& function = *found_.functions[next];
      for (const sql::UsedNames& names : TextsOf(function)) {
        Add(names, PathSeeingAll(function, catalog_), found_.relations_of_functions);
      }
    }
    return std::move(found_);
  }

  static std::vector<sql::UsedNames> TextsOf(const catalog::Object& object) {
    if (const auto* view = object.As<catalog::View>()) {
      return {sql::NamesUsedBy(*sql::ParseQuery(view->query))};
    }
    if (object.dynamic()) return {sql::NamesUsedBy(*sql::ParseQuery(object.dynamic()->query))};
    if (object.name_space() != NameSpace::kFunction) return {};
    const Routine& function = *object.As<Routine>();
    std::vector<sql::UsedNames> texts;
    if (function.language == Routine::Language::kSql) {
      texts.push_back(
          sql::NamesUsedBy(*sql::ParseFunctionBody(function.body, function.returns_table)));
    }
    for (const catalog::Parameter& parameter : function.parameters) {
      if (function.is_metric() && !texts.empty())
        std::erase(texts.front().tables, catalog::Name{parameter.table});
      if (parameter.default_sql.empty()) continue;
      texts.push_back(sql::NamesUsedBy(*sql::ParseExpression(parameter.default_sql)));
    }
    return texts;
  }

 private:
  static void Include(const catalog::Object* object, Dependencies::Objects& objects) {
    if (object != nullptr && std::ranges::count(objects, object) == 0) objects.push_back(object);
  }

  void Add(const sql::UsedNames& names, const catalog::SearchPath& path,
           Dependencies::Objects& relations) {
    for (const catalog::Name& name : names.tables) {
      const catalog::Object* relation = catalog_.TryResolve(NameSpace::kRelation, name, path);
      Include(relation, relations);
      if (!names.behind_boundaries.contains(name)) Include(relation, found_.coupled_relations);
    }
    for (const sql::CalledName& call : names.calls) {
      if (!call.as_table && call.parts.size() == 1 && FindFunction(call.parts.front())) continue;
      for (const auto* overload : catalog_.Overloads(NameSpace::kFunction, call.parts, path)) {
        if (MayAnswer(*overload->As<Routine>(), call)) Include(overload, found_.functions);
      }
    }
  }

  const catalog::Catalog& catalog_;
  Dependencies found_;
};

}  // namespace

Dependencies DependenciesOf(const catalog::Object& object, const catalog::Catalog& catalog) {
  const std::vector<sql::UsedNames> texts = DependencyFinder::TextsOf(object);
  if (texts.empty()) return {};
  return DependencyFinder(catalog).Find(texts, PathSeeingAll(object, catalog));
}

Dependencies DependenciesOf(const sql::Expr& expr, const catalog::SearchPath& path,
                            const catalog::Catalog& catalog) {
  return DependencyFinder(catalog).Find({sql::NamesUsedBy(expr)}, path);
}

}  // namespace firn::plan
