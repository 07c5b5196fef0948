#include "session/routines/definition.h"

#include <fmt/core.h>

#include <algorithm>

#include "plan/functions/conversion.h"
#include "session/ddl/options.h"

namespace firn::session {
namespace {

using catalog::Routine;

catalog::Parameter DefineParameter(const sql::ParameterDefinition& written) {
  return {written.name.name, written.type,
          written.any_scale, written.default_value ? written.default_value->text : "",
          written.is_output, written.table};
}

std::vector<catalog::Parameter> DefineParameters(const sql::ParameterDefinitions& list) {
  std::vector<catalog::Parameter> parameters;
  for (const sql::ParameterDefinition& written : list) {
    const sql::Identifier& name = written.name;
    const auto has_name = [&](const catalog::Parameter& other) {
      return other.name == name.name && other.table == written.table;
    };
    if (!name.name.empty() && std::ranges::any_of(parameters, has_name)) {
      throw Error(ErrorCode::kDuplicateColumn, fmt::format("{} is declared twice", name.name),
                  name.position);
    }
    if (!written.default_value && !parameters.empty() && !parameters.back().default_sql.empty()) {
      throw Error(
          ErrorCode::kCompilation,
          fmt::format("{} needs a DEFAULT, since it follows a parameter that has one", name.name),
          name.position);
    }
    parameters.push_back(DefineParameter(written));
  }
  return parameters;
}

Routine::Language LanguageOf(const sql::CreateRoutine& create) {
  const bool is_function = create.kind == sql::ObjectKind::kFunction;
  if (create.language.name == "SQL") return Routine::Language::kSql;
  if (create.language.name == "PYTHON" && is_function) return Routine::Language::kPython;
  throw Unsupported(fmt::format("a {} in LANGUAGE {}", is_function ? "function" : "procedure",
                                create.language.name),
                    create.language.position);
}

void CheckDefaults(const sql::ParameterDefinitions& parameters, const plan::BindContext& binding) {
  for (const sql::ParameterDefinition& parameter : parameters) {
    if (!parameter.default_value) continue;
    const sql::Expr& value = *parameter.default_value->expr;
    plan::Cast(plan::BindScalar(value, {}, binding), parameter.type, plan::CastMode::kImplicit,
               binding.conventions, value.position);
  }
}

// Whether a call that leaves out optional arguments of `longer` has the signature of `shorter`.
bool ShortensTo(const Routine& longer, const Routine& shorter) {
  const size_t count = shorter.parameters.size();
  if (count >= longer.parameters.size() || longer.parameters[count].default_sql.empty())
    return false;
  return std::equal(shorter.parameters.begin(), shorter.parameters.end(), longer.parameters.begin(),
                    [](const auto& a, const auto& b) { return a.type.kind == b.type.kind; });
}

void RefuseAmbiguousOverload(const catalog::Object& object, const catalog::Catalog& catalog,
                             Position position) {
  const Routine& routine = *object.As<Routine>();
  for (const catalog::Object* other :
       catalog.Overloads(object.name_space(), {object.name}, catalog.PathOf(object))) {
    if (ShortensTo(routine, *other->As<Routine>()) || ShortensTo(*other->As<Routine>(), routine)) {
      throw Error(ErrorCode::kAlreadyExists,
                  fmt::format("cannot overload the {} {}: a call without the optional arguments "
                              "would be ambiguous",
                              object.kind_name(), other->key()),
                  position);
    }
  }
}

}  // namespace

Routine RoutineOf(const sql::CreateRoutine& create) {
  Routine routine;
  routine.is_procedure = create.kind == sql::ObjectKind::kProcedure;
  routine.parameters = DefineParameters(create.parameters);
  routine.table_widths = create.head.name.table_widths;
  routine.returns_table = !create.result;
  if (create.result) routine.result = DefineParameter(*create.result);
  routine.columns = DefineParameters(create.columns);
  routine.language = LanguageOf(create);
  routine.body = create.body;
  routine.strict = create.strict;
  routine.immutable = create.immutable;
  routine.secure = create.secure;
  routine.as_caller = create.as_caller;
  if (create.handler) routine.handler = create.handler->value;
  if (create.runtime_version) routine.runtime_version = create.runtime_version->value;
  routine.packages = create.packages;
  return routine;
}

catalog::Object DefineRoutine(const sql::CreateRoutine& create, const Creation& creation,
                              StatementContext& context) {
  catalog::Object object = creation.NewObject();
  object.details = RoutineOf(create);
  ApplyOptions(create.options, object);
  CheckDefaults(create.parameters, context.describe_context(context.catalog().PathOf(object)));
  RefuseAmbiguousOverload(object, context.catalog(), create.head.name.position);
  return object;
}

}  // namespace firn::session
