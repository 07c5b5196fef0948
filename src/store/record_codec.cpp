#include "store/record_codec.h"

#include <array>
#include <nlohmann/json.hpp>

#define FIRN_RECORD NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT

// NOLINTBEGIN(readability-identifier-naming): the JSON library looks these names up.
template <typename Item>
struct nlohmann::adl_serializer<std::optional<Item>> {
  static void to_json(json& out, const std::optional<Item>& item) {
    out = item ? json(*item) : json();
  }
  static void from_json(const json& in, std::optional<Item>& item) {
    item = in.is_null() ? std::nullopt : std::optional(in.get<Item>());
  }
};

namespace firn {
FIRN_RECORD(Position, line, column)
FIRN_RECORD(Type, kind, precision, scale)
}  // namespace firn

namespace firn::catalog {

FIRN_RECORD(Database, transient, properties)
FIRN_RECORD(Schema, transient, properties, managed_access)
FIRN_RECORD(Warehouse, properties, secrets)
FIRN_RECORD(IcebergName, schema, table)
FIRN_RECORD(IcebergLocation, warehouse, name, managed, tag)
FIRN_RECORD(Stage, url, storage_integration, directory, format_name, format_options, copy_options)
FIRN_RECORD(FileFormat, options)
FIRN_RECORD(Sequence, counter, start, increment, ordered)
FIRN_RECORD(TableColumn, field, name, type, nullable, default_sql, comment, identity)
FIRN_RECORD(DeclaredColumn, name, type, comment)
FIRN_RECORD(DynamicDefinition, query, query_position, text, declared_columns, time_zone, parameters,
            target_lag, scheduler_enabled, initialize_on_schedule, warehouse,
            initialization_warehouse, configured_mode, is_clone, frozen_where, frozen_lock,
            backfill_from)
FIRN_RECORD(Key, kind, name, fields, references, condition)
FIRN_RECORD(Task, body, condition, after, finalizes, settings, parameters, started, resumed_on,
            suspended_on, suspended_by_errors)
FIRN_RECORD(Table, columns, keys, next_field, transient, retention_days, max_extension_days,
            cluster_by, properties, dynamic, iceberg)
FIRN_RECORD(View, query, text, declared_columns, column_comments, secure, properties)
FIRN_RECORD(Stream, table, append_only, show_initial_rows)
FIRN_RECORD(Parameter, name, type, any_scale, default_sql, is_output, table)
FIRN_RECORD(Routine, is_procedure, parameters, returns_table, result, columns, language, body,
            strict, immutable, secure, as_caller, handler, runtime_version, packages, properties,
            table_widths)
FIRN_RECORD(Expectation, name, condition)
FIRN_RECORD(MetricTable, name, columns)
FIRN_RECORD(MetricCall, function, columns, tables)
FIRN_RECORD(AttachedMetric, call, lambda, role, expectations, suspended)
FIRN_RECORD(Role, builtin)
FIRN_RECORD(AccessToken, name, digest, role, created_on, expires_on, days, disabled, created_by,
            comment, rotated_to)
FIRN_RECORD(User, password_hash, password_set_on, expires_on, settings, parameters, tokens)
FIRN_RECORD(Grant, on, privilege, grantee, reach, kind, grant_option, granted_by, created_on)
FIRN_RECORD(Grants, list)
FIRN_RECORD(ManagedAttachment, relation, key)
FIRN_RECORD(Project, entities, grants, attachments, deployments, properties)
FIRN_RECORD(Object, id, parent, name, owner, comment, created_on, dropped_on, session, metrics,
            owned_by_database_role)

}  // namespace firn::catalog
// NOLINTEND(readability-identifier-naming)

namespace firn::store {

FIRN_RECORD(Counters, next_id, next_row_id, simulated_time, compacted_at)
FIRN_RECORD(Field, id, type)
FIRN_RECORD(SealedPart, table, fields)
FIRN_RECORD(Generation, id, first_version, fields, rewrites, removed_before, sealed, narrow)
FIRN_RECORD(Mark, version, total_added, total_removed, snapshot)
FIRN_RECORD(IcebergStorage, location, columns)
FIRN_RECORD(TableState, head, oldest_version, generations, oldest_commit, superseded_on, written_on,
            previous_until, iceberg)
FIRN_RECORD(StreamOffset, version, time, initial_rows)
FIRN_RECORD(RouteTiming, duration, rows)
FIRN_RECORD(CutoffMark, time, stepwise)
FIRN_RECORD(LateFields, first_field, first_row_id)
FIRN_RECORD(RegionState, marks, reached, next_step, late_fields, held_back, held_back_more)
FIRN_RECORD(RefreshProgress, data_timestamp, consumed, fingerprint, inner_stages, full_reason,
            last_rebuild, last_increment, rebuilds_in_a_row, last_attempt, failures,
            failed_definitions, suspended, suspended_on, resumed_on, region, thawed, last_field,
            inputs_as_of)

namespace {

using nlohmann::json;
using Details = decltype(catalog::Object::details);

// The member that holds an object's details, for each alternative in turn.
constexpr std::array kDetailNames = {"database",    "schema",   "warehouse", "role",   "stage",
                                     "file_format", "table",    "view",      "stream", "routine",
                                     "task",        "sequence", "user",      "grants", "project"};
static_assert(kDetailNames.size() == std::variant_size_v<Details>);

json EncodeObject(const catalog::Object& object) {
  json out = object;
  std::visit([&](const auto& details) { out[kDetailNames.at(object.details.index())] = details; },
             object.details);
  return out;
}

template <size_t Index = 0>
Details DecodeDetails(const json& in) {
  if constexpr (Index < kDetailNames.size()) {
    if (!in.contains(kDetailNames[Index])) return DecodeDetails<Index + 1>(in);
    return in.at(kDetailNames[Index]).template get<std::variant_alternative_t<Index, Details>>();
  }
  throw Error(ErrorCode::kStorage, "the catalog holds an unknown kind of object: use a newer Firn");
}

template <typename Record>
Record Decode(const json& in) {
  try {
    return in.get<Record>();
  } catch (const json::exception& error) {
    throw Error(ErrorCode::kStorage, std::string("the catalog is damaged: ") + error.what());
  }
}

json Parse(const std::string& body) { return json::parse(body, nullptr, false); }

template <typename Record>
std::optional<std::string> EncodeIfAny(const Record* record) {
  return record != nullptr ? std::optional(json(*record).dump()) : std::nullopt;
}

}  // namespace

std::string EncodeCounters(const Counters& counters) { return json(counters).dump(); }
Counters DecodeCounters(const std::string& body) { return Decode<Counters>(Parse(body)); }

TableState DecodeTableState(const std::string& body) { return Decode<TableState>(Parse(body)); }

int64_t DecodeNextValue(const std::string& body) { return Decode<int64_t>(Parse(body)); }

std::optional<std::string> EncodeRecord(const Snapshot& snapshot, JournalKey key) {
  if (key.kind == RecordKind::kTableState) return EncodeIfAny(snapshot.FindTable(key.id));
  if (key.kind == RecordKind::kProgress) return EncodeIfAny(snapshot.FindProgress(key.id));
  if (key.kind == RecordKind::kOffset) return EncodeIfAny(snapshot.FindOffset(key.id));
  const catalog::Object* object = snapshot.catalog.Find(key.id);
  return object != nullptr ? std::optional(EncodeObject(*object).dump()) : std::nullopt;
}

void DecodeRecord(const std::string& body, JournalKey key, Snapshot& snapshot) {
  const json in = Parse(body);
  if (key.kind == RecordKind::kTableState) {
    snapshot.SetTable(key.id, Decode<TableState>(in));
  } else if (key.kind == RecordKind::kProgress) {
    snapshot.SetProgress(key.id, Decode<RefreshProgress>(in));
  } else if (key.kind == RecordKind::kOffset) {
    snapshot.SetOffset(key.id, Decode<StreamOffset>(in));
  } else if (key.kind != RecordKind::kObject) {
    throw Error(ErrorCode::kStorage,
                "the catalog holds an unknown kind of record: use a newer Firn");
  } else {
    auto object = Decode<catalog::Object>(in);
    object.details = DecodeDetails(in);
    // No session outlasts its process, even one that had no chance to drop its temporary objects.
    if (object.session != 0) object.dropped_on = object.created_on;
    snapshot.catalog.Put(std::move(object));
  }
}

}  // namespace firn::store
