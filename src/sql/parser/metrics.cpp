#include "sql/parser/metrics.h"

#include "sql/parser/call.h"
#include "sql/parser/ddl_clauses.h"

namespace firn::sql {
namespace {

MetricTable ParseMetricTable(Cursor& cursor) {
  const bool parenthesised = cursor.Accept("(");
  MetricTable table{cursor.ExpectObjectName(), cursor.ExpectIdentifierList()};
  if (parenthesised) cursor.Expect(")");
  return table;
}

void ParseMetricArguments(Cursor& cursor, MetricBinding& binding) {
  cursor.Expect("ON");
  cursor.Expect("(");
  if (cursor.Accept(")")) return;
  do {
    if (cursor.Accept("TABLE")) {
      binding.tables.push_back(ParseMetricTable(cursor));
    } else if (!binding.tables.empty()) {
      cursor.Fail("TABLE(name(columns))");
    } else if (cursor.At("->", 1)) {
      binding.lambda = ParseArgument(cursor);
    } else {
      binding.columns.push_back(cursor.ExpectIdentifier());
    }
  } while (!binding.lambda && cursor.Accept(","));
  cursor.Expect(")");
}

void RefuseMetricProperties(Cursor& cursor) {
  for (const char* property : {"ANOMALY_DETECTION", "SENSITIVITY", "DATA_QUALITY_NOTIFICATION",
                               "WITHIN GROUP", "GROUP LIMIT", "FILTER"}) {
    cursor.Refuse(property, std::string(property) + " on a data metric function");
  }
}

// A comma may also lead to the next function, whose name no parenthesis follows.
std::vector<Expectation> ParseExpectations(Cursor& cursor) {
  std::vector<Expectation> expectations;
  do {
    Identifier name = cursor.ExpectIdentifier();
    cursor.Expect("(");
    auto [condition, text] = ParseWrittenExpr(cursor);
    cursor.Expect(")");
    expectations.push_back({std::move(name), std::move(condition), std::move(text)});
  } while (cursor.Accept(", EXPECTATION") || cursor.Accept("EXPECTATION") ||
           (cursor.At("(", 2) && cursor.Accept(",")));
  return expectations;
}

MetricBinding ParseMetricBinding(Cursor& cursor, ObjectName function) {
  MetricBinding binding{std::move(function)};
  ParseMetricArguments(cursor, binding);
  while (true) {
    RefuseMetricProperties(cursor);
    if (!binding.role && cursor.Accept("EXECUTE AS ROLE")) {
      binding.role = cursor.ExpectObjectName();
    } else if (binding.expectations.empty() && cursor.Accept("EXPECTATION")) {
      binding.expectations = ParseExpectations(cursor);
    } else {
      return binding;
    }
  }
}

MetricBinding ParseNamedBinding(Cursor& cursor) {
  return ParseMetricBinding(cursor, cursor.ExpectObjectName());
}

MetricChange ParseMetricAddition(Cursor& cursor) {
  return {MetricChange::Kind::kAdd, ParseNamedBinding(cursor)};
}

MetricChange ParseMetricRemoval(Cursor& cursor) {
  MetricChange change{MetricChange::Kind::kDrop, {cursor.ExpectObjectName()}};
  ParseMetricArguments(cursor, change.binding);
  return change;
}

MetricChange ParseMetricModification(Cursor& cursor) {
  using enum MetricChange::Kind;
  MetricBinding binding = ParseMetricRemoval(cursor).binding;
  if (cursor.Accept("SUSPEND")) return {kSuspend, binding};
  if (cursor.Accept("RESUME")) return {kResume, binding};
  if (cursor.Accept("DROP EXPECTATION")) {
    do {
      binding.expectations.push_back({cursor.ExpectIdentifier()});
    } while (!cursor.At(".", 2) && !cursor.At("ON", 2) && cursor.Accept(","));
    return {kDropExpectations, binding};
  }
  const bool adds = cursor.Accept("ADD EXPECTATION");
  if (!adds && !cursor.Accept("MODIFY EXPECTATION")) {
    if (cursor.Accept("SET") || cursor.Accept("UNSET")) RefuseMetricProperties(cursor);
    cursor.Fail("SUSPEND, RESUME, or ADD, MODIFY or DROP EXPECTATION");
  }
  binding.expectations = ParseExpectations(cursor);
  return {adds ? kAddExpectations : kModifyExpectations, binding};
}

}  // namespace

AttachMetric ParseAttachMetric(Cursor& cursor) {
  cursor.Expect("ATTACH");
  RefuseGovernance(cursor);
  cursor.Expect("DATA METRIC FUNCTION");
  ObjectName function = cursor.ExpectObjectName();
  cursor.Expect("TO");
  if (!cursor.At("TABLE") && !cursor.At("DYNAMIC TABLE") && !cursor.At("VIEW"))
    cursor.Fail("TABLE, DYNAMIC TABLE or VIEW");
  return {ExpectObjectKind(cursor), cursor.ExpectObjectName(),
          ParseMetricBinding(cursor, std::move(function))};
}

bool AcceptMetricBindings(Cursor& cursor, MetricBindings& bindings) {
  if (!cursor.Accept("WITH DATA METRIC FUNCTION")) return false;
  const bool parenthesised = cursor.Accept("(");
  do {
    bindings.push_back(ParseNamedBinding(cursor));
  } while (cursor.Accept(","));
  if (parenthesised) cursor.Expect(")");
  return true;
}

std::vector<MetricChange> AcceptMetricChanges(Cursor& cursor) {
  if (!cursor.At("DATA METRIC FUNCTION", 1)) return {};
  if (cursor.Accept("ADD DATA METRIC FUNCTION")) return cursor.CommaSeparated(ParseMetricAddition);
  if (cursor.Accept("DROP DATA METRIC FUNCTION")) return cursor.CommaSeparated(ParseMetricRemoval);
  cursor.Expect("MODIFY DATA METRIC FUNCTION");
  return cursor.CommaSeparated(ParseMetricModification);
}

}  // namespace firn::sql
