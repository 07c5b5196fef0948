#include "project/changes/ordering.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "sql/parse.h"
#include "sql/printer.h"
#include "sql/table_names.h"

namespace firn::project {
namespace {

using sql::ObjectKind;

// A definition may rely on all of the earlier steps, without naming them. Grants come as early as
// their objects allow, since other definitions may need them.
enum class Step {
  kGrants,
  kRoles,
  kContainers,
  kDatabaseRoles,
  kSchemas,
  kSequencesAndFormats,
  kStages,
  kQueries,
  kTasks,
  kAttachments,
  kGrantsOnAllAndOwnership,
};

Step StepOf(const Definition& definition) {
  if (definition.attach) return Step::kAttachments;
  if (const auto* grant = definition.statement.As<sql::Grant>()) {
    const auto* privileges = std::get_if<sql::GrantedPrivileges>(&grant->what);
    const bool is_late =
        privileges != nullptr &&
        (privileges->on.form == sql::GrantTarget::Form::kAll || TransfersOwnership(*grant));
    return is_late ? Step::kGrantsOnAllAndOwnership : Step::kGrants;
  }
  switch (*definition.kind) {
    case ObjectKind::kRole:
      return Step::kRoles;
    case ObjectKind::kWarehouse:
    case ObjectKind::kDatabase:
      return Step::kContainers;
    case ObjectKind::kDatabaseRole:
      return Step::kDatabaseRoles;
    case ObjectKind::kSchema:
      return Step::kSchemas;
    case ObjectKind::kSequence:
    case ObjectKind::kFileFormat:
      return Step::kSequencesAndFormats;
    case ObjectKind::kStage:
      return Step::kStages;
    case ObjectKind::kProcedure:
    case ObjectKind::kTask:
      return Step::kTasks;
    default:
      return Step::kQueries;
  }
}

using Reference = std::pair<ObjectKind, catalog::Name>;

// The objects that one definition names.
class References {
 public:
  explicit References(const Definition& definition) : own_(definition.name.parts) {
    std::visit([this](const auto& node) { this->Collect(node); }, definition.statement.node);
    Add(MetricsOf(definition));
  }

  const std::set<Reference>& all() const { return all_; }

 private:
  // A partial name is of an object beside the defined one.
  void Add(ObjectKind kind, catalog::Name name) {
    if (own_.size() == 3 && name.size() < 3)
      name.insert(name.begin(), own_.begin(), own_.end() - std::ssize(name));
    all_.emplace(FamilyOf(kind), std::move(name));
  }

  void Add(const sql::UsedNames& used) {
    for (const catalog::Name& table : used.tables) Add(ObjectKind::kTable, table);
    for (const sql::CalledName& call : used.calls) Add(ObjectKind::kFunction, call.parts);
  }

  void Add(const std::optional<sql::WrittenExpr>& written) {
    if (written && written->expr) Add(sql::NamesUsedBy(*written->expr));
  }

  template <typename Node>
  void Collect(const Node& /*node*/) {}

  void Add(std::span<const sql::MetricBinding> metrics) {
    for (const sql::MetricBinding& metric : metrics) {
      Add(ObjectKind::kFunction, PartsOf(metric.function));
      for (const sql::MetricTable& table : metric.tables)
        Add(ObjectKind::kTable, PartsOf(table.name));
    }
  }

  void Collect(const sql::Grant& grant) {
    Add(grant.grantee.kind, PartsOf(grant.grantee.name));
    if (const auto* privileges = std::get_if<sql::GrantedPrivileges>(&grant.what)) {
      if (privileges->on.kind) Add(*privileges->on.kind, PartsOf(privileges->on.name));
      return;
    }
    for (const sql::Securable& role : std::get<std::vector<sql::Securable>>(grant.what))
      Add(role.kind, PartsOf(role.name));
  }

  void Collect(const sql::CreateTable& table) {
    for (const sql::ColumnDefinition& column : table.columns) Add(column.default_value);
    for (const sql::KeyConstraint& key : table.keys) Add(key.condition);
  }

  void Collect(const sql::CreateView& view) { Add(sql::NamesUsedBy(*view.query.query)); }

  void Collect(const sql::CreateDynamicTable& table) {
    Add(sql::NamesUsedBy(*table.query.query));
    if (table.options.backfill)
      Add(ObjectKind::kTable, PartsOf(table.options.backfill->table.name));
  }

  void Collect(const sql::CreateStream& stream) { Add(ObjectKind::kTable, PartsOf(stream.source)); }

  void Collect(const sql::CreateRoutine& routine) {
    for (const sql::ParameterDefinition& parameter : routine.parameters)
      Add(parameter.default_value);
    if (routine.kind != ObjectKind::kFunction || routine.language.name != "SQL") return;
    Add(sql::NamesUsedBy(
        *sql::ParseFunctionBody(routine.body, !routine.result, routine.body_position)));
  }

  void Collect(const sql::CreateTask& task) {
    for (const sql::ObjectName& name : task.after) Add(ObjectKind::kTask, PartsOf(name));
    if (task.settings.finalize) Add(ObjectKind::kTask, PartsOf(*task.settings.finalize));
  }

  catalog::Name own_;
  std::set<Reference> all_;
};

std::set<Reference> ReferencesOf(const Definition& definition) {
  try {
    return References(definition).all();
  } catch (const Error& error) {
    throw definition.AtSource(error);
  }
}

// For each definition, the places of those that must come before it.
std::vector<std::set<size_t>> NeedsOf(const std::vector<Definition>& definitions) {
  std::multimap<Reference, size_t> places;
  std::vector<std::set<Reference>> references;
  for (const Definition& definition : definitions) {
    if (definition.kind)
      places.emplace(Reference{FamilyOf(*definition.kind), definition.name.parts},
                     references.size());
    references.push_back(ReferencesOf(definition));
  }
  std::vector<std::set<size_t>> needs(definitions.size());
  for (size_t i = 0; i < definitions.size(); ++i) {
    for (const Reference& reference : references[i]) {
      const bool calls_own_name =
          reference.first == ObjectKind::kFunction && reference.second == definitions[i].name.parts;
      for (auto [other, end] = places.equal_range(reference); other != end; ++other) {
        // Only the binder knows which overload is meant. Those that call none go first.
        if (calls_own_name && other->second >= i && references[other->second].contains(reference))
          continue;
        needs[i].insert(other->second);
      }
    }
  }
  return needs;
}

// `needs` has only what is still missing.
[[noreturn]] void FailAtCycle(const std::vector<Definition>& definitions,
                              const std::vector<std::set<size_t>>& needs) {
  std::vector<size_t> trail;
  size_t at = std::ranges::find_if_not(needs, &std::set<size_t>::empty) - needs.begin();
  for (; std::ranges::count(trail, at) == 0; at = *needs[at].begin()) trail.push_back(at);
  trail.erase(trail.begin(), std::ranges::find(trail, at));
  trail.push_back(at);
  std::vector<std::string> names;
  for (const size_t step : trail)
    names.push_back(sql::PrintQualifiedName(definitions[step].name.parts));
  throw definitions[at].AtSource(
      Error(ErrorCode::kCompilation,
            "definitions depend on each other in a cycle: " + JoinText(names, " -> ")));
}

}  // namespace

ObjectKind FamilyOf(ObjectKind kind) {
  const bool is_relation =
      kind == ObjectKind::kDynamicTable || kind == ObjectKind::kView || kind == ObjectKind::kStream;
  return is_relation ? ObjectKind::kTable : kind;
}

bool TransfersOwnership(const sql::Grant& grant) {
  using Form = sql::GrantTarget::Form;
  const auto* privileges = std::get_if<sql::GrantedPrivileges>(&grant.what);
  return privileges != nullptr && privileges->on.kind &&
         (privileges->on.form == Form::kObject || privileges->on.form == Form::kAll) &&
         std::ranges::count(privileges->names, "OWNERSHIP", &sql::Identifier::name) > 0;
}

std::vector<Definition> InOrderOfNeed(std::vector<Definition> definitions) {
  std::vector<std::set<size_t>> needs = NeedsOf(definitions);
  std::vector<std::vector<size_t>> waiting(definitions.size());
  std::set<std::pair<Step, size_t>> ready;
  for (size_t i = 0; i < definitions.size(); ++i) {
    for (const size_t needed : needs[i]) waiting[needed].push_back(i);
    if (needs[i].empty()) ready.emplace(StepOf(definitions[i]), i);
  }
  std::vector<size_t> order;
  while (!ready.empty()) {
    const size_t next = order.emplace_back(ready.extract(ready.begin()).value().second);
    for (const size_t waiter : waiting[next]) {
      needs[waiter].erase(next);
      if (needs[waiter].empty()) ready.emplace(StepOf(definitions[waiter]), waiter);
    }
  }
  if (order.size() < definitions.size()) FailAtCycle(definitions, needs);
  std::vector<Definition> ordered;
  for (const size_t place : order) ordered.push_back(std::move(definitions[place]));
  return ordered;
}

}  // namespace firn::project
