#include "catalog/privileges.h"

#include <map>

#include "base/text.h"

namespace firn::catalog {
namespace {

using Words = std::vector<std::string>;
using PrivilegeTable = std::map<std::string, Words, std::less<>>;

void Append(std::string_view verb, const Words& nouns, Words& privileges) {
  for (const std::string& noun : nouns) privileges.push_back(std::string(verb) + " " + noun);
}

PrivilegeTable SchemaObjectPrivileges() {
  PrivilegeTable table{
      {"TABLE",
       {"SELECT", "INSERT", "UPDATE", "DELETE", "TRUNCATE", "REFERENCES", "EVOLVE SCHEMA",
        "APPLYBUDGET", "REBUILD"}},
      {"DYNAMIC TABLE", {"SELECT", "OPERATE", "MONITOR"}},
      {"STREAM", {"SELECT"}},
      {"STAGE", {"READ", "WRITE", "USAGE"}},
      {"TASK", {"MONITOR", "OPERATE", "APPLYBUDGET"}},
      {"DCM PROJECT", {"READ", "MONITOR"}},
      {"TAG", {"APPLY", "READ"}},
      {"SECRET", {"READ", "USAGE"}},
      {"GIT REPOSITORY", {"READ", "WRITE"}},
  };
  const auto add = [&](const Words& kinds, const Words& privileges) {
    for (const std::string& kind : kinds) table[kind] = privileges;
  };
  add({"VIEW", "ICEBERG TABLE", "HYBRID TABLE", "EVENT TABLE"}, table.at("TABLE"));
  add({"MATERIALIZED VIEW", "SEMANTIC VIEW", "EXTERNAL TABLE"}, {"SELECT", "REFERENCES"});
  add({"FUNCTION", "PROCEDURE", "DATA METRIC FUNCTION"}, {"USAGE", "MONITOR"});
  add({"SEQUENCE", "FILE FORMAT", "STREAMLIT", "NOTEBOOK", "MODEL", "AGENT", "NETWORK RULE",
       "CORTEX SEARCH SERVICE"},
      {"USAGE"});
  add({"PIPE", "ALERT", "SERVICE"}, {"MONITOR", "OPERATE"});
  add({"MASKING POLICY", "ROW ACCESS POLICY"}, {"APPLY"});
  return table;
}

Words AccountPrivileges() {
  Words privileges{"MONITOR", "AUDIT", "BIND SERVICE ENDPOINT", "IMPORT SHARE", "READ SESSION"};
  Append("CREATE",
         {"DATABASE", "WAREHOUSE", "ROLE", "USER", "INTEGRATION", "SHARE", "APPLICATION",
          "APPLICATION PACKAGE", "COMPUTE POOL", "EXTERNAL VOLUME", "NETWORK POLICY"},
         privileges);
  Append("EXECUTE", {"TASK", "MANAGED TASK", "ALERT", "MANAGED ALERT", "DATA METRIC FUNCTION"},
         privileges);
  Append("MANAGE", {"GRANTS", "WAREHOUSES"}, privileges);
  Append("MONITOR", {"EXECUTION", "USAGE", "SECURITY"}, privileges);
  Append("APPLY", {"TAG", "MASKING POLICY", "ROW ACCESS POLICY"}, privileges);
  Append("MODIFY", {"LOG LEVEL", "TRACE LEVEL"}, privileges);
  return privileges;
}

PrivilegeTable AllPrivileges() {
  PrivilegeTable table = SchemaObjectPrivileges();
  Words of_schema{"USAGE", "MODIFY", "MONITOR", "ADD SEARCH OPTIMIZATION", "APPLYBUDGET"};
  for (const auto& [kind, privileges] : table) Append("CREATE", {kind}, of_schema);
  Append("CREATE", {"TEMPORARY TABLE"}, of_schema);
  table["SCHEMA"] = std::move(of_schema);
  table["DATABASE"] = {"USAGE",      "MODIFY", "MONITOR", "CREATE SCHEMA", "CREATE DATABASE ROLE",
                       "APPLYBUDGET"};
  table["WAREHOUSE"] = {"USAGE", "OPERATE", "MODIFY", "MONITOR", "APPLYBUDGET"};
  table["USER"] = {"MONITOR", "MODIFY PROGRAMMATIC AUTHENTICATION METHODS"};
  table["ROLE"] = table["DATABASE ROLE"] = {};
  table[kAccountKind] = AccountPrivileges();
  return table;
}

}  // namespace

std::string GrantKindOf(const Object& object) {
  const auto* routine = object.As<Routine>();
  return routine != nullptr && routine->is_metric() ? "DATA METRIC FUNCTION"
                                                    : AsciiUpper(object.kind_name());
}

const std::vector<std::string>* PrivilegesOn(std::string_view kind) {
  static const PrivilegeTable kTable = AllPrivileges();
  const auto found = kTable.find(kind);
  return found != kTable.end() ? &found->second : nullptr;
}

}  // namespace firn::catalog
