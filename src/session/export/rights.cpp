#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/scoped_change.h"
#include "base/text.h"
#include "catalog/grants.h"
#include "plan/system_metrics.h"
#include "session/ddl/relation_columns.h"
#include "session/export/parts.h"
#include "session/quality/measurement.h"
#include "session/quality/references.h"
#include "session/quality/rights.h"
#include "session/tasks/task_graph.h"
#include "session/tasks/task_settings.h"
#include "sql/parse.h"
#include "sql/printer.h"

namespace firn::session {
namespace {

using catalog::AttachedMetric;
using catalog::Grant;
using catalog::Object;

std::string PluralOfKind(std::string kind) {
  if (!kind.ends_with('Y')) return kind + "S";
  kind.pop_back();
  return kind + "IES";
}

// `grant` stands for one of each of the privileges.
std::string GrantStatement(const Grant& grant, const std::vector<std::string>& privileges,
                           const ExportScript& script) {
  const Object* on = script.catalog().Find(grant.on);
  const std::string target = on != nullptr ? script.KindAndNameOf(*on) : "account";
  const std::string to = script.KindAndNameOf(script.catalog().Get(grant.grantee)) +
                         (grant.grant_option ? " with grant option" : "");
  if (IsGrantOfRole(grant, script.catalog())) return fmt::format("grant {} to {}", target, to);
  const std::string list = JoinText(privileges, ", ");
  if (grant.reach == Grant::Reach::kObject) {
    const bool is_all =
        on != nullptr && privileges.size() == catalog::PrivilegesOn(GrantKindOf(*on))->size();
    return fmt::format("grant {} on {} to {}", is_all ? "all" : list, target, to);
  }
  const bool is_future = grant.reach == Grant::Reach::kFuture;
  return fmt::format("grant {}{} on {} {} in {} to {}", is_future ? "" : "inherited ", list,
                     is_future ? "future" : "all", PluralOfKind(grant.kind), target, to);
}

void AddGrants(ExportScript& script) {
  std::map<Grant, std::vector<std::string>> without_option;
  std::map<Grant, std::vector<std::string>> with_option;
  for (Grant grant : AllGrants(script.catalog())) {
    const bool owns = grant.privilege == catalog::privilege::kOwnership;
    const bool is_transfer = owns && grant.reach == Grant::Reach::kObject;
    if (is_transfer || grant.granted_by == 0 || !script.Has(grant.on)) continue;
    const std::string privilege = grant.privilege;
    // Any others can share a statement.
    if (!owns && !IsGrantOfRole(grant, script.catalog())) grant.privilege.clear();
    (grant.grant_option ? with_option : without_option)[grant].push_back(privilege);
  }
  for (const auto* grants : {&without_option, &with_option}) {
    for (const auto& [grant, privileges] : *grants)
      script.Add(GrantStatement(grant, privileges, script));
  }
}

void AddOwners(ExportScript& script) {
  for (const Object* object : script.Objects()) {
    const Object* owner = OwnerOf(*object, script.catalog());
    if (owner == nullptr || (owner->name == catalog::kAccountAdmin && owner->owner.empty()))
      continue;
    script.Add(fmt::format("grant ownership on {} to {} copy current grants",
                           script.KindAndNameOf(*object), script.KindAndNameOf(*owner)));
  }
}

std::string PrintedNames(std::vector<std::string> names) {
  for (std::string& name : names) name = sql::PrintName(name);
  return JoinText(names, ", ");
}

std::string MetricCallText(const AttachedMetric& metric) {
  std::string arguments = PrintedNames(metric.call.columns);
  for (const catalog::MetricTable& table : metric.call.tables) {
    arguments += fmt::format(", table({}({}))", sql::PrintQualifiedName(table.name),
                             PrintedNames(table.columns));
  }
  if (!metric.lambda.empty()) {
    // ON (...) takes no parentheses around the parameter.
    const sql::Lambda lambda = *sql::ParseLambda(metric.lambda)->As<sql::Lambda>();
    arguments += fmt::format(", {} -> {}", sql::PrintName(lambda.parameters.at(0).name.name),
                             sql::Print(*lambda.body));
  }
  return fmt::format("data metric function {} on ({})",
                     sql::PrintQualifiedName(metric.call.function), arguments);
}

void RequireMetricParts(const catalog::MetricCall& call, const Object& relation,
                        const ExportScript& script) {
  const auto require_columns = [&](const Object* table, const std::vector<std::string>& names) {
    if (table == nullptr || !script.Has(table->id))
      throw Error(ErrorCode::kNotFound, "one of its tables is gone");
    for (const std::string& name : names)
      IndexOfColumn({name}, ColumnsOf(*table, script.context()));
  };
  require_columns(&relation, call.columns);
  for (const catalog::MetricTable& table : call.tables)
    require_columns(TableOf(table, relation, script.catalog()), table.columns);
  if (plan::FindSystemMetric(call.function) != nullptr) return;
  const Object* function = FunctionOf(call, relation, script.context());
  if (function == nullptr || !script.Has(function->id))
    throw Error(ErrorCode::kNotFound, "its function is gone");
}

bool CanAttach(const AttachedMetric& metric, const Object& relation, ExportScript& script) {
  const auto check = [&] {
    RequireMetricParts(metric.call, relation, script);
    if (metric.role.empty()) return;
    const ScopedChange<std::optional<catalog::Actor>> rights(
        script.context().state().owners_rights, RunnerOf(metric, relation, script.catalog()));
    BindMetric(metric, relation, BindPurpose::kDescribe, script.context());
  };
  return script.Passes(
      fmt::format("the {} of {} is left out", MetricCallText(metric), script.NameOf(relation)),
      check);
}

void AddAttachment(const AttachedMetric& metric, const Object& relation, ExportScript& script) {
  std::string clauses =
      metric.role.empty() ? "" : " execute as role " + sql::PrintName(metric.role);
  std::vector<std::string> expectations;
  for (const auto& [name, condition] : metric.expectations)
    expectations.push_back(fmt::format("{} ({})", sql::PrintName(name), condition));
  if (!expectations.empty()) clauses += " expectation " + JoinText(expectations, ", ");
  const std::string alter = "alter " + script.KindAndNameOf(relation);
  script.Add(fmt::format("{} add {}{}", alter, MetricCallText(metric), clauses));
  if (metric.suspended)
    script.Add(fmt::format("{} modify {} suspend", alter, MetricCallText(metric)));
}

// With a `lender`, which takes on their roles, those that run as a role. Otherwise the others.
void AddAttachments(const std::string& lender, ExportScript& script) {
  for (const Object* relation : script.Objects()) {
    for (const AttachedMetric& metric : relation->metrics) {
      if (metric.role.empty() != lender.empty() || !CanAttach(metric, *relation, script)) continue;
      if (!lender.empty())
        script.Add(fmt::format("grant role {} to role {}", sql::PrintName(metric.role), lender));
      AddAttachment(metric, *relation, script);
    }
  }
}

// A root comes last, as the tasks that follow a started one cannot change.
void AddResumptions(const std::string& lender, ExportScript& script) {
  const catalog::Catalog& catalog = script.catalog();
  std::vector<const Object*> tasks = script.ObjectsOf<catalog::Task>();
  std::ranges::stable_sort(tasks, {},
                           [&](const Object* task) { return IsRootTask(*task, catalog); });
  for (const Object* task : tasks) {
    const std::string name = script.KindAndNameOf(*task);
    if (!IsStarted(*task, catalog) || !script.Passes("the " + name + " stays suspended", [&] {
          RequireOwnerMayRun(*task, catalog, {});
        })) {
      continue;
    }
    const Object& schema = catalog.Get(task->parent);
    for (const Object* container : {&catalog.Get(schema.parent), &schema})
      script.Add(
          fmt::format("grant usage on {} to role {}", script.KindAndNameOf(*container), lender));
    script.Add(fmt::format("grant operate on {} to role {}", name, lender));
    script.Add(fmt::format("alter {} resume", name));
  }
}

}  // namespace

void AddRights(ExportScript& script) {
  script.AddHeading("Data metrics, grants and owners");
  AddAttachments("", script);
  AddGrants(script);
  AddOwners(script);

  script.AddHeading("What needs the rights of other roles");
  const std::string lender =
      script.SpareName(catalog::kAccount, catalog::NameSpace::kRole, "FIRN_IMPORT");
  script.Add("create role " + lender);
  script.Add(fmt::format("grant role {} to user ADMIN", lender));
  script.Add("use secondary roles all");
  AddAttachments(lender, script);
  AddResumptions(lender, script);
  script.Add("drop role " + lender);
}

}  // namespace firn::session
