#include "sql/parser/dynamic_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/duration_text.h"
#include "base/text.h"
#include "sql/option_value.h"
#include "sql/parser/columns.h"
#include "sql/parser/ddl_clauses.h"
#include "sql/parser/metrics.h"
#include "sql/parser/table_ref.h"

namespace firn::sql {
namespace {

constexpr Duration kShortestLag = 100 * kMillisecond;

template <typename Choice>
Choice Choose(const Option& option, const std::vector<std::pair<std::string, Choice>>& choices) {
  std::vector<std::string> words;
  for (const auto& [word, choice] : choices) {
    if (EqualsIgnoringCase(word, option.value)) return choice;
    words.push_back(word);
  }
  FailOptionValue(option, JoinText(words, " or "));
}

TargetLag LagOf(const Option& option) {
  if (EqualsIgnoringCase(option.value, "DOWNSTREAM")) return {std::nullopt, option.value_position};
  const std::optional<Duration> lag = ParseDuration(option.value);
  if (!lag) {
    FailOptionValue(option, "DOWNSTREAM or '<n> milliseconds | seconds | minutes | hours | days'");
  }
  if (*lag < kShortestLag) FailOptionValue(option, "at least " + FormatDuration(kShortestLag));
  return {lag, option.value_position};
}

RefreshMode RefreshModeOf(const Option& option) {
  if (EqualsIgnoringCase(option.value, "CUSTOM_INCREMENTAL")) {
    throw Unsupported("REFRESH_MODE = CUSTOM_INCREMENTAL", option.value_position);
  }
  return Choose<RefreshMode>(option, {{"AUTO", RefreshMode::kAuto},
                                      {"FULL", RefreshMode::kFull},
                                      {"INCREMENTAL", RefreshMode::kIncremental},
                                      {"ADAPTIVE", RefreshMode::kAdaptive}});
}

Initialize InitializeOf(const Option& option) {
  return Choose<Initialize>(
      option, {{"ON_CREATE", Initialize::kOnCreate}, {"ON_SCHEDULE", Initialize::kOnSchedule}});
}

bool SchedulerEnabled(const Option& option) {
  return Choose<bool>(option, {{"ENABLE", true}, {"DISABLE", false}});
}

ObjectName ParseWarehouseOption(Cursor& cursor) {
  cursor.Next();
  cursor.Expect("=");
  const bool indirect = cursor.At(TokenKind::kString) || cursor.AtVariable();
  return indirect ? cursor.ExpectIndirectName() : cursor.ExpectObjectName();
}

void RefuseClauses(Cursor& cursor) {
  for (const char* phrase :
       {"START AT", "REFRESH USING", "REQUIRE USER", "EXECUTE AS USER", "FROM BACKUP SET"}) {
    cursor.Refuse(phrase);
  }
}

bool AcceptFrozenWhere(Cursor& cursor) {
  return cursor.Accept("FROZEN WHERE") || cursor.Accept("IMMUTABLE WHERE");
}

WrittenExpr ParseFrozenPredicate(Cursor& cursor) {
  cursor.Expect("(");
  WrittenExpr predicate = ParseWrittenExpr(cursor);
  cursor.Expect(")");
  return predicate;
}

Backfill ParseBackfill(Cursor& cursor) {
  const size_t mark = cursor.Mark();
  NamedTable table{cursor.ExpectObjectName(), AcceptPointInTime(cursor)};
  return {std::move(table), cursor.TextSince(mark)};
}

bool AcceptOption(Cursor& cursor, DynamicTableOptions& options) {
  RefuseClauses(cursor);
  const Identifier name{cursor.Peek().text, cursor.position()};
  const auto set = [&](auto& slot, auto value) {
    if (slot) FailRepeatedOption(name);
    slot = std::move(value);
  };
  if (cursor.At("TARGET_LAG") || cursor.At("LAG")) {
    set(options.target_lag, LagOf(ParseOption(cursor)));
  } else if (cursor.At("SCHEDULER")) {
    set(options.scheduler_enabled, SchedulerEnabled(ParseOption(cursor)));
  } else if (cursor.At("WAREHOUSE")) {
    set(options.warehouse, ParseWarehouseOption(cursor));
  } else if (cursor.At("INITIALIZATION_WAREHOUSE")) {
    set(options.initialization_warehouse, ParseWarehouseOption(cursor));
  } else if (cursor.At("REFRESH_MODE")) {
    set(options.refresh_mode, RefreshModeOf(ParseOption(cursor)));
  } else if (cursor.At("INITIALIZE")) {
    set(options.initialize, InitializeOf(ParseOption(cursor)));
  } else if (AcceptFrozenWhere(cursor)) {
    set(options.frozen_where, ParseFrozenPredicate(cursor));
  } else if (cursor.At("FROZEN_LOCK")) {
    set(options.frozen_lock, BooleanOf(ParseOption(cursor)));
  } else if (cursor.Accept("BACKFILL FROM")) {
    set(options.backfill, ParseBackfill(cursor));
  } else if (std::optional<ClusterBy> cluster_by = AcceptClusterBy(cursor)) {
    if (!options.cluster_by.keys.empty()) FailRepeatedOption({"CLUSTER BY", name.position});
    options.cluster_by = std::move(*cluster_by);
  } else {
    return AcceptRelationClause(cursor, options.others);
  }
  return true;
}

DynamicTableOptions ParseCreateOptions(Cursor& cursor, CreateHead& head) {
  DynamicTableOptions options;
  while (AcceptCopyGrants(cursor, head) || AcceptMetricBindings(cursor, options.metrics) ||
         AcceptOption(cursor, options))
    cursor.Accept(",");
  return options;
}

DynamicTableOptions ParseCloneOptions(Cursor& cursor, CreateHead& head) {
  DynamicTableOptions options;
  constexpr std::array kInherited = {"REFRESH_MODE", "INITIALIZE", "CLUSTER",
                                     "FROZEN",       "IMMUTABLE",  "BACKFILL"};
  while (std::ranges::none_of(kInherited, [&](const char* word) { return cursor.At(word); })) {
    if (!AcceptCopyGrants(cursor, head) && !AcceptOption(cursor, options)) return options;
    cursor.Accept(",");
  }
  throw Error(
      ErrorCode::kInvalidValue,
      "a clone takes REFRESH_MODE, INITIALIZE, CLUSTER BY and its frozen region from its source",
      cursor.position());
}

DynamicTableOptions ParseSetOptions(Cursor& cursor) {
  DynamicTableOptions options;
  do {
    if (cursor.At("REFRESH_MODE") || cursor.At("INITIALIZE") || cursor.At("BACKFILL")) {
      throw Error(ErrorCode::kInvalidValue,
                  fmt::format("ALTER cannot change {}; use CREATE OR REPLACE", cursor.Peek().text),
                  cursor.position());
    }
    if (cursor.At("CLUSTER") || !AcceptOption(cursor, options)) cursor.Fail("an option");
  } while (cursor.Accept(",") || !cursor.AtEnd());
  return options;
}

UnsetOptions ParseUnsetOptions(Cursor& cursor) {
  RefuseClauses(cursor);
  RefuseGovernance(cursor);
  UnsetOptions unset;
  do {
    const Position position = cursor.position();
    unset.names.push_back(AcceptFrozenWhere(cursor) ? Identifier{"FROZEN WHERE", position}
                                                    : ParseOptionName(cursor));
  } while (cursor.Accept(","));
  for (const auto& [name, position] : unset.names) {
    if (name == "TARGET_LAG" || name == "LAG" || name == "SCHEDULER" || name == "WAREHOUSE") {
      throw Error(ErrorCode::kInvalidValue, fmt::format("{} cannot be unset", name), position);
    }
  }
  return unset;
}

RefreshDynamicTables ParseRefresh(Cursor& cursor, const ObjectName& first, bool if_exists) {
  RefreshDynamicTables refresh{{first}, if_exists};
  while (cursor.Accept(",")) refresh.names.push_back(cursor.ExpectObjectName());
  cursor.Expect("REFRESH");
  cursor.Accept("COPY SESSION");
  return refresh;
}

}  // namespace

Statement::Node ParseCreateDynamicTable(Cursor& cursor, const CreateHead& head, size_t start) {
  if (head.mode == CreateMode::kOrAlter) cursor.Refuse("CLONE", "CREATE OR ALTER with CLONE");
  if (std::optional<ObjectName> source = AcceptClone(cursor)) {
    for (const char* word : {"AT", "BEFORE"})
      cursor.Refuse(word, "CLONE of a dynamic table with time travel");
    CloneDynamicTable clone{head, std::move(*source)};
    clone.options = ParseCloneOptions(cursor, clone.head);
    return clone;
  }
  CreateDynamicTable create{.head = head, .columns = AcceptDeclaredColumns(cursor)};
  create.options = ParseCreateOptions(cursor, create.head);
  cursor.Expect("AS");
  create.query = ParseWrittenQuery(cursor);
  create.text = cursor.TextSince(start);
  return create;
}

std::optional<Statement::Node> AcceptAlterDynamicTable(Cursor& cursor, const ObjectName& name,
                                                       bool if_exists) {
  if (cursor.At(",") || cursor.At("REFRESH")) return ParseRefresh(cursor, name, if_exists);
  if (cursor.At("RECLUSTER", 1)) return std::nullopt;
  AlterDynamicTable alter{name, if_exists};
  if (cursor.Accept("SET")) {
    alter.action = ParseSetOptions(cursor);
  } else if (cursor.Accept("UNSET")) {
    alter.action = ParseUnsetOptions(cursor);
  } else if (cursor.Accept("SUSPEND")) {
    alter.action = AlterDynamicTable::Suspend{};
  } else if (cursor.Accept("RESUME")) {
    alter.action = AlterDynamicTable::Resume{};
  } else if (cursor.Accept("DROP CLUSTERING KEY")) {
    alter.action = ClusterBy{};
  } else if (std::optional<ClusterBy> cluster_by = AcceptClusterBy(cursor)) {
    alter.action = std::move(*cluster_by);
  } else {
    return std::nullopt;
  }
  return alter;
}

}  // namespace firn::sql
