#include "sql/parser/routine.h"

#include "sql/parser/ddl_clauses.h"
#include "sql/parser/type.h"

namespace firn::sql {
namespace {

// What `parse` reads, any number of times, in parentheses.
template <typename Parse>
auto ParseParenthesisedList(Cursor& cursor, Parse parse) {
  decltype(cursor.CommaSeparated(parse)) items;
  cursor.Expect("(");
  if (!cursor.At(")")) items = cursor.CommaSeparated(parse);
  cursor.Expect(")");
  return items;
}

ParameterDefinition ParseDeclaredType(Cursor& cursor, Identifier name) {
  const bool any_scale =
      (cursor.At("NUMBER") || cursor.At("NUMERIC") || cursor.At("DECIMAL") || cursor.At("DEC")) &&
      !cursor.At("(", 1);
  return {std::move(name), ParseType(cursor), any_scale};
}

ParameterDefinition ParseResultColumn(Cursor& cursor) {
  return ParseDeclaredType(cursor, cursor.ExpectIdentifier());
}

// A procedure's may be only a type.
ParameterDefinition ParseProcedureColumn(Cursor& cursor) {
  const bool named = !cursor.At(",", 1) && !cursor.At(")", 1) && !cursor.At("(", 1);
  return named ? ParseResultColumn(cursor)
               : ParseDeclaredType(cursor, {.position = cursor.position()});
}

ParameterDefinition ParseParameter(Cursor& cursor) {
  Identifier name = cursor.ExpectIdentifier();
  const bool is_output = cursor.Accept("OUT") || cursor.Accept("OUTPUT");
  if (!is_output && !cursor.Accept("IN")) cursor.Accept("INPUT");
  ParameterDefinition parameter = ParseDeclaredType(cursor, std::move(name));
  parameter.is_output = is_output;
  if (!is_output && cursor.Accept("DEFAULT")) parameter.default_value = ParseWrittenExpr(cursor);
  return parameter;
}

// SHOW writes an optional parameter as DEFAULT and its type, and scripts often keep the names.
Type ParseSignatureType(Cursor& cursor) {
  cursor.Accept("DEFAULT");
  const size_t mark = cursor.Mark();
  if (AtType(cursor)) {
    const Type type = ParseType(cursor);
    if (cursor.At(",") || cursor.At(")")) return type;
    cursor.Rewind(mark);
  }
  if (cursor.At(",", 1) || cursor.At(")", 1)) cursor.Fail("a data type");
  return ParseParameter(cursor).type;
}

// The columns of name TABLE(columns).
ParameterDefinitions ParseTableParameter(Cursor& cursor) {
  const Identifier table = cursor.ExpectIdentifier();
  cursor.Expect("TABLE");
  cursor.Expect("(");
  ParameterDefinitions columns = cursor.CommaSeparated(ParseResultColumn);
  cursor.Expect(")");
  for (ParameterDefinition& column : columns) column.table = table.name;
  return columns;
}

void ParseTableSignature(Cursor& cursor, ObjectName& name) {
  std::vector<Type>& signature = name.signature.emplace();
  cursor.Expect("(");
  do {
    if (!cursor.At("TABLE")) cursor.ExpectIdentifier();
    cursor.Expect("TABLE");
    const std::vector<Type> types = ParseParenthesisedList(cursor, ParseSignatureType);
    signature.insert(signature.end(), types.begin(), types.end());
    name.table_widths.push_back(types.size());
  } while (cursor.Accept(","));
  cursor.Expect(")");
}

void ParseReturns(Cursor& cursor, CreateRoutine& create) {
  cursor.Expect("RETURNS");
  if (cursor.Accept("TABLE")) {
    create.columns = ParseParenthesisedList(
        cursor, create.kind == ObjectKind::kProcedure ? ParseProcedureColumn : ParseResultColumn);
  } else {
    create.result = ParseDeclaredType(cursor, {.position = cursor.position()});
  }
}

bool AcceptRoutineSwitch(Cursor& cursor, CreateRoutine& create) {
  if (cursor.Accept("STRICT") || cursor.Accept("RETURNS NULL ON NULL INPUT")) {
    create.strict = true;
  } else if (cursor.Accept("IMMUTABLE")) {
    create.immutable = true;
  } else if (create.kind == ObjectKind::kProcedure && cursor.Accept("EXECUTE AS")) {
    create.as_caller = cursor.Accept("CALLER") || cursor.Accept("RESTRICTED CALLER");
    if (!create.as_caller) cursor.Expect("OWNER");
  } else {
    // These change no result.
    return cursor.Accept("CALLED ON NULL INPUT") || cursor.Accept("VOLATILE") ||
           cursor.Accept("MEMOIZABLE") || cursor.Accept("NOT NULL") || cursor.Accept("NULL");
  }
  return true;
}

bool AcceptRoutineClause(Cursor& cursor, CreateRoutine& create) {
  const auto parse_text = [](Cursor& at) { return at.ExpectString(); };
  for (const char* name : {"IMPORTS", "EXTERNAL_ACCESS_INTEGRATIONS", "SECRETS", "TARGET_PATH",
                           "ARTIFACT_REPOSITORY", "RESOURCE_CONSTRAINT"}) {
    cursor.Refuse(name);
  }
  if (cursor.Accept("LANGUAGE")) {
    create.language = cursor.ExpectIdentifier();
  } else if (cursor.Accept("PACKAGES =")) {
    create.packages = ParseParenthesisedList(cursor, parse_text);
  } else if (cursor.At("HANDLER =")) {
    create.handler = ParseOption(cursor);
  } else if (cursor.At("RUNTIME_VERSION =")) {
    create.runtime_version = ParseOption(cursor);
  } else {
    return AcceptRoutineSwitch(cursor, create) || AcceptCopyGrants(cursor, create.head) ||
           AcceptRelationClause(cursor, create.options);
  }
  return true;
}

void ParseUpToBody(Cursor& cursor, CreateRoutine& create) {
  AcceptCopyGrants(cursor, create.head);
  ParseReturns(cursor, create);
  while (AcceptRoutineClause(cursor, create)) {
  }
  cursor.Expect("AS");
}

}  // namespace

ObjectName ExpectNameOf(ObjectKind kind, Cursor& cursor) {
  ObjectName name = cursor.ExpectObjectName();
  if (!IsRoutine(kind)) return name;
  if (!cursor.At("(")) cursor.Fail("the types of the parameters, in parentheses");
  if (cursor.At("TABLE (", 1) || cursor.At("TABLE (", 2)) {
    ParseTableSignature(cursor, name);
  } else {
    name.signature = ParseParenthesisedList(cursor, ParseSignatureType);
  }
  return name;
}

CreateRoutine ParseRoutineHead(Cursor& cursor, ObjectKind kind, const CreateHead& head) {
  CreateRoutine create{kind, head};
  create.parameters = ParseParenthesisedList(cursor, ParseParameter);
  std::vector<Type>& signature = create.head.name.signature.emplace();
  for (const ParameterDefinition& parameter : create.parameters) {
    if (parameter.is_output && kind != ObjectKind::kProcedure) {
      throw Error(ErrorCode::kSyntax, "only a procedure can have an OUT parameter",
                  parameter.name.position);
    }
    signature.push_back(parameter.type);
  }
  ParseUpToBody(cursor, create);
  return create;
}

CreateRoutine ParseMetricHead(Cursor& cursor, const CreateHead& head) {
  CreateRoutine create{ObjectKind::kFunction, head};
  std::vector<Type>& signature = create.head.name.signature.emplace();
  cursor.Expect("(");
  for (const ParameterDefinitions& columns : cursor.CommaSeparated(ParseTableParameter)) {
    create.head.name.table_widths.push_back(columns.size());
    for (const ParameterDefinition& column : columns) {
      create.parameters.push_back(column);
      signature.push_back(column.type);
    }
  }
  cursor.Expect(")");
  ParseUpToBody(cursor, create);
  return create;
}

void ParseQuotedBody(Cursor& cursor, CreateRoutine& create) {
  const size_t mark = cursor.Mark();
  create.body_position = cursor.position();
  create.body = cursor.ExpectString();
  create.body_position.column += cursor.TextSince(mark).starts_with("$$") ? 2 : 1;
}

}  // namespace firn::sql
