#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "base/value_text.h"
#include "load/stage.h"
#include "plan/build.h"
#include "plan/column_rules.h"
#include "plan/dependencies.h"
#include "plan/function_check.h"
#include "plan/functions/conversion.h"
#include "plan/output_columns.h"
#include "plan/walk.h"
#include "refresh/frozen/frozen_rows.h"
#include "session/bootstrap.h"
#include "session/ddl/sequences.h"
#include "session/export/parts.h"
#include "session/export/table_file.h"
#include "session/show/ddl_text.h"
#include "session/tasks/task_graph.h"
#include "session/tasks/task_settings.h"
#include "sql/parse.h"
#include "sql/printer.h"

namespace firn::session {
namespace {

using catalog::NameSpace;
using catalog::Object;
using ObjectList = std::vector<const Object*>;

std::string InstantText(Instant instant) {
  return FormatValue(Type::TimestampLtz(), instant, TimeZone::Named("UTC"));
}

bool IsInPrimaryKey(const catalog::TableColumn& column, const catalog::Table& table) {
  return std::ranges::any_of(table.keys, [&](const catalog::Key& key) {
    return key.kind == catalog::Key::Kind::kPrimary &&
           std::ranges::count(key.fields, column.field) > 0;
  });
}

// Those that some frozen rows may lack, from the oldest on.
std::vector<std::string> LateColumnNames(const catalog::Table& table,
                                         const store::RefreshProgress& progress) {
  std::map<plan::FieldId, std::string> by_age;
  for (const catalog::TableColumn& column : table.columns) {
    if (column.field >= progress.first_late_field()) by_age[column.field] = column.name;
  }
  std::vector<std::string> names;
  for (const auto& [field, name] : by_age) names.push_back(sql::PrintName(name));
  return names;
}

// What CREATE DYNAMIC TABLE needs to take up where the table stands.
std::string ImportOptions(const std::string& rows, const catalog::Table& table,
                          const store::RefreshProgress& progress) {
  std::string text = "\n\trows_from = " + sql::PrintString(rows);
  if (progress.data_timestamp)
    text += " data_timestamp = " + sql::PrintString(InstantText(*progress.data_timestamp));
  if (!progress.region) return text;
  if (const std::vector<std::string> late = LateColumnNames(table, progress); !late.empty())
    text += " late_columns = " + sql::PrintString(JoinText(late, ", "));
  std::set<Instant> instants{progress.region->reached};
  for (const Instant mark : progress.region->times()) instants.insert(mark);
  std::vector<std::string> texts;
  for (const Instant instant : instants) texts.push_back(InstantText(instant));
  return text + " frozen_as_of = " + sql::PrintString(JoinText(texts, ", "));
}

class SchemaObjectWriter {
 public:
  SchemaObjectWriter(std::filesystem::path folder, ExportScript& script)
      : folder_(std::move(folder)), script_(script), context_(script.context()) {}

  void AddAll() {
    for (const Object* object : script_.ObjectsOf<catalog::Sequence>()) Add(*object);
    for (const Object* object : script_.ObjectsOf<catalog::FileFormat>()) Add(*object);
    for (const Object* object : script_.ObjectsOf<catalog::Stage>()) Add(*object);
    for (const Object* object : script_.Objects()) {
      if (catalog::PartsOfName(object->name_space()) == 3) Add(*object);
    }
  }

 private:
  // After all that it needs.
  void Add(const Object& object) {
    if (!script_.Has(object.id) || !added_.insert(object.id).second) return;
    context_.channel().ThrowIfCancelled();
    for (const Object* needed : NeedsOf(object)) Add(*needed);
    script_.AddHeading(script_.KindAndNameOf(object));
    script_.EnterSchemaOf(object);
    const std::set<std::string> warehouses = MissingWarehousesOf(object);
    for (const std::string& name : warehouses) script_.Add("create warehouse " + name);
    std::visit([&](const auto& details) { Define(object, details); }, object.details);
    for (const std::string& name : warehouses) script_.Add("drop warehouse " + name);
  }

  ObjectList NeedsOf(const Object& object) const {
    const catalog::Catalog& catalog = script_.catalog();
    if (const auto* stream = object.As<catalog::Stream>())
      return catalog.IsLive(stream->table) ? ObjectList{&catalog.Get(stream->table)} : ObjectList();
    if (object.As<catalog::Task>()) return ParentsOf(object, catalog);
    ObjectList needs;
    const auto add = [&](const plan::Dependencies& found) {
      needs = plan::Concat(plan::Concat(std::move(needs), found.relations), found.functions);
    };
    const auto add_named_in = [&](const std::string& text) {
      if (!text.empty())
        add(plan::DependenciesOf(*sql::ParseExpression(text), PathOf(object), catalog));
    };
    add(plan::DependenciesOf(object, catalog));
    if (const auto* table = object.As<catalog::Table>()) {
      for (const catalog::TableColumn& column : table->columns) add_named_in(column.default_sql);
      for (const catalog::Key& key : table->keys) add_named_in(key.condition);
    }
    return needs;
  }

  // An object may go on naming one that has been dropped or renamed.
  std::set<std::string> MissingWarehousesOf(const Object& object) const {
    std::vector<std::string> named;
    if (const catalog::DynamicDefinition* dynamic = object.dynamic())
      named = {dynamic->warehouse, dynamic->initialization_warehouse};
    if (const auto* task = object.As<catalog::Task>()) named = {TaskSetting(*task, "WAREHOUSE")};
    std::set<std::string> missing;
    for (const std::string& name : named) {
      if (!name.empty() && name != kStandardWarehouse &&
          !script_.catalog().Find(catalog::kAccount, NameSpace::kWarehouse, name))
        missing.insert(sql::PrintName(name));
    }
    return missing;
  }

  // With every right, as the script has them.
  catalog::SearchPath PathOf(const Object& object) const {
    catalog::SearchPath path = script_.catalog().PathOf(object);
    path.actor.reset();
    return path;
  }

  plan::BindContext BindingOf(const Object& object) const {
    return context_.describe_context(PathOf(object));
  }

  std::string DdlOf(const Object& object, const std::string& more_options = "") const {
    return OwnDdl(object, script_.NameOf(object), {"create", true, more_options}, context_);
  }

  // One that no longer works could not be created, so its definition becomes a comment.
  bool DefineIfSound(const Object& object, const std::function<void()>& check) {
    const bool sound =
        script_.Passes("the " + script_.KindAndNameOf(object) + " is left out", check);
    if (sound) {
      script_.Add(DdlOf(object));
    } else {
      script_.AddComment(DdlOf(object));
      script_.LeaveOut(object.id);
    }
    return sound;
  }

  void NoteStagedFiles(const Object& owner) {
    if (load::Stage(context_.store(), owner.id, "").List("").empty()) return;
    script_.Note("the staged files of the " + script_.KindAndNameOf(owner) + " are left out");
  }

  template <typename Details>
  void Define(const Object& object, const Details& /*details*/) {
    script_.Add(DdlOf(object));
  }

  void Define(Object object, const catalog::Sequence& sequence) {
    std::get<catalog::Sequence>(object.details).start = NextValueOf(sequence, context_);
    script_.Add(DdlOf(object));
  }

  void Define(Object object, const catalog::Stage& stage) {
    const auto check = [&] {
      script_.catalog().Resolve(NameSpace::kFileFormat, stage.format_name, {});
    };
    if (!stage.format_name.empty() &&
        !script_.Passes("the " + script_.KindAndNameOf(object) + " loses its file format", check)) {
      std::get<catalog::Stage>(object.details).format_name.clear();
    }
    script_.Add(DdlOf(object));
    NoteStagedFiles(object);
  }

  void Define(const Object& object, const catalog::Routine& routine) {
    DefineIfSound(object, [&] {
      if (!routine.is_procedure && routine.language == catalog::Routine::Language::kSql)
        plan::CheckFunction(object, {}, BindingOf(object));
    });
  }

  void Define(const Object& object, const catalog::View& view) {
    std::vector<catalog::TableColumn> columns;
    DefineIfSound(object, [&] {
      columns =
          plan::OutputColumns(plan::BindQuery(*sql::ParseQuery(view.query), BindingOf(object)),
                              view.declared_columns, {});
    });
    for (const catalog::TableColumn& column : columns) {
      const auto comment = view.column_comments.find(column.name);
      if (comment == view.column_comments.end()) continue;
      script_.Add(fmt::format("comment on column {}.{} is {}", script_.NameOf(object),
                              sql::PrintName(column.name), sql::PrintString(comment->second)));
    }
  }

  void Define(const Object& object, const catalog::Stream& stream) {
    const auto check = [&] {
      if (!script_.Has(stream.table)) throw Error(ErrorCode::kNotFound, "its table is gone");
    };
    if (!DefineIfSound(object, check)) return;
    const store::Snapshot& snapshot = context_.transaction().snapshot();
    const store::StreamOffset& offset = *snapshot.FindOffset(object.id);
    if (offset.initial_rows) return;
    if (stream.show_initial_rows) {
      const std::string spare = SpareTableName(object);
      script_.Add(fmt::format("create temporary table {} as select 1 as n from {} limit 0", spare,
                              script_.NameOf(object)));
      script_.Add("drop table " + spare);
    }
    if (offset.version == snapshot.Table(stream.table).head.version) return;
    script_.Note(fmt::format("the {} starts empty, without the changes that it has not yet given",
                             script_.KindAndNameOf(object)));
  }

  void Define(const Object& object, const catalog::Table& table) {
    const TableFile file = WriteTableFile(object, folder_, context_);
    if (table.dynamic) return DefineDynamic(object, file);
    script_.Add(DdlOf(Continued(object)));
    for (const catalog::TableColumn& column : table.columns) {
      if (!column.nullable || !IsInPrimaryKey(column, table)) continue;
      script_.Add(fmt::format("alter table {} alter column {} drop not null",
                              script_.NameOf(object), sql::PrintName(column.name)));
    }
    AddLoading(file, object, script_.NameOf(object), script_);
    NoteStagedFiles(object);
  }

  // The table with its AUTOINCREMENT columns going on from where they are, and without the defaults
  // and checks that could not be declared again.
  Object Continued(Object object) {
    catalog::Table& table = object.table();
    const std::string loses = "the " + script_.KindAndNameOf(object) + " loses ";
    for (catalog::TableColumn& column : table.columns) {
      if (column.identity) column.identity->start = NextValueOf(*column.identity, context_);
      if (!column.default_sql.empty() &&
          !script_.Passes(loses + "the default of " + sql::PrintName(column.name),
                          [&] { TryDefault(column, object); })) {
        column.default_sql.clear();
      }
    }
    const Object before = object;
    std::erase_if(table.keys, [&](const catalog::Key& key) {
      return key.kind == catalog::Key::Kind::kCheck &&
             !script_.Passes(loses + "its " + plan::DescribeCheck(key),
                             [&] { TryCheck(key, before); });
    });
    return object;
  }

  // It may have been declared under other input formats.
  void TryDefault(const catalog::TableColumn& column, const Object& table) const {
    const plan::BindContext binding = BindingOf(table);
    const plan::ExprPtr stored = plan::Cast(plan::BindDefault(column, binding), column.type,
                                            plan::CastMode::kImplicit, binding.conventions, {});
    if (plan::IsVolatile(stored)) return;
    // A failure ends the transaction in which it happens.
    store::Transaction(context_.channel().Branch(0))
        .Rows(context_.AtNow(plan::MakeProject(plan::MakeSingleRow(), {plan::Assign(stored)})));
  }

  // A function that it calls may have been replaced since the rows were written.
  void TryCheck(const catalog::Key& check, const Object& table) const {
    const plan::PlanPtr rows = store::MakeScan(table.id, store::FieldsOf(table.table()));
    const plan::ExprPtr breaks =
        plan::Breaks(check, table.table(), rows->columns, BindingOf(table));
    const plan::ExprPtr or_fails = plan::Coalesce(
        {plan::MakeCall(plan::op::kTry, Type::Boolean(), {breaks}), plan::Bool(true)});
    if (refresh::CountRows(plan::MakeFilter(rows, or_fails), context_.transaction()) > 0)
      throw Error(ErrorCode::kInvalidValue, "some of its rows break it");
  }

  void DefineDynamic(const Object& object, const TableFile& file) {
    const store::RefreshProgress& progress = context_.transaction().snapshot().Progress(object.id);
    const std::string rows = SpareTableName(object);
    const Object holder{.details = catalog::Table{object.table().columns},
                        .session = context_.state().id};
    script_.Add(OwnDdl(holder, rows, {"create"}, context_));
    AddLoading(file, object, rows, script_);

    catalog::Properties settings = object.dynamic()->parameters;
    if (object.dynamic()->time_zone != "UTC") settings["TIMEZONE"] = object.dynamic()->time_zone;
    for (const auto& [name, value] : settings)
      script_.Add(fmt::format("alter session set {} = {}", name, sql::PrintString(value)));
    script_.Add(DdlOf(object, ImportOptions(rows, object.table(), progress)));
    for (const auto& [name, value] : settings) script_.Add("alter session unset " + name);
    script_.Add("drop table " + rows);
    if (progress.suspended && progress.suspended != store::SuspendReason::kErrors)
      script_.Add(fmt::format("alter {} suspend", script_.KindAndNameOf(object)));
  }

  std::string SpareTableName(const Object& beside) const {
    return script_.SpareName(beside.parent, NameSpace::kRelation, "FIRN_IMPORT_ROWS");
  }

  std::filesystem::path folder_;
  ExportScript& script_;
  StatementContext& context_;
  std::set<catalog::ObjectId> added_;
};

}  // namespace

void AddSchemaObjects(const std::filesystem::path& export_folder, ExportScript& script) {
  SchemaObjectWriter(export_folder, script).AddAll();
}

}  // namespace firn::session
