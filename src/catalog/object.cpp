#include "catalog/object.h"

#include <array>

namespace firn::catalog {

std::string_view NameOf(RefreshMode mode) {
  return std::array{"AUTO", "FULL", "INCREMENTAL", "ADAPTIVE"}.at(static_cast<size_t>(mode));
}

ClusterAccess Warehouse::access() const {
  const auto in = [](const Properties& options, const char* name) {
    const auto found = options.find(name);
    return found != options.end() ? found->second : "";
  };
  return {in(properties, "URL"),   in(properties, "CATALOG"),   in(properties, "USER"),
          in(secrets, "PASSWORD"), in(secrets, "ACCESS_TOKEN"), in(properties, "CA_FILE")};
}

std::optional<ClusterAccess> Warehouse::cluster() const {
  const auto engine = properties.find("ENGINE");
  const bool has_one = engine != properties.end() && engine->second == "TRINO";
  return has_one ? std::optional(access()) : std::nullopt;
}

const IcebergLocation* Object::iceberg() const {
  const auto* table = As<Table>();
  return table != nullptr && table->iceberg ? &*table->iceberg : nullptr;
}

const DynamicDefinition* Object::dynamic() const {
  const Table* table = As<Table>();
  return table != nullptr && table->dynamic ? &*table->dynamic : nullptr;
}

std::string Object::key() const {
  const auto* routine = As<Routine>();
  if (routine == nullptr) return name;
  return name + SignatureText(TypesOf(routine->parameters), routine->table_widths);
}

NameSpace Object::name_space() const {
  if (const auto* routine = As<Routine>()) {
    return routine->is_procedure ? NameSpace::kProcedure : NameSpace::kFunction;
  }
  if (As<Database>() != nullptr) return NameSpace::kDatabase;
  if (As<Schema>() != nullptr) return NameSpace::kSchema;
  if (As<Warehouse>() != nullptr) return NameSpace::kWarehouse;
  if (const auto* role = As<Role>()) {
    if (role->builtin != Role::Builtin::kNo) return NameSpace::kBuiltinRole;
    return parent == kAccount ? NameSpace::kRole : NameSpace::kDatabaseRole;
  }
  if (As<User>() != nullptr) return NameSpace::kUser;
  if (As<Grants>() != nullptr) return NameSpace::kGrants;
  if (As<Task>() != nullptr) return NameSpace::kTask;
  if (As<Sequence>() != nullptr) return NameSpace::kSequence;
  if (As<Project>() != nullptr) return NameSpace::kProject;
  if (As<Stage>() != nullptr) return NameSpace::kStage;
  if (As<FileFormat>() != nullptr) return NameSpace::kFileFormat;
  return NameSpace::kRelation;
}

std::string_view Object::kind_name() const {
  if (const auto* routine = As<Routine>()) return routine->is_procedure ? "procedure" : "function";
  if (As<Database>() != nullptr) return "database";
  if (As<Schema>() != nullptr) return "schema";
  if (As<Warehouse>() != nullptr) return "warehouse";
  if (const auto* role = As<Role>()) {
    if (role->builtin == Role::Builtin::kApplication) return "application role";
    return name_space() == NameSpace::kRole ? "role" : "database role";
  }
  if (As<User>() != nullptr) return "user";
  if (As<Grants>() != nullptr) return "list of grants";
  if (As<Sequence>() != nullptr) return "sequence";
  if (As<Project>() != nullptr) return "DCM project";
  if (As<Stage>() != nullptr) return "stage";
  if (As<FileFormat>() != nullptr) return "file format";
  if (As<View>() != nullptr) return "view";
  if (As<Stream>() != nullptr) return "stream";
  if (As<Task>() != nullptr) return "task";
  return dynamic() != nullptr ? "dynamic table" : "table";
}

}  // namespace firn::catalog
