#include "session/ddl/object_lookup.h"

#include <fmt/core.h>

#include "base/overloaded.h"
#include "base/text.h"
#include "session/access/ownership.h"
#include "session/ddl/standard_schemas.h"

namespace firn::session {

using catalog::NameSpace;
using catalog::ObjectId;
using sql::ObjectKind;

NameSpace NameSpaceOf(ObjectKind kind) {
  switch (kind) {
    case ObjectKind::kDatabase:
      return NameSpace::kDatabase;
    case ObjectKind::kSchema:
      return NameSpace::kSchema;
    case ObjectKind::kWarehouse:
      return NameSpace::kWarehouse;
    case ObjectKind::kSequence:
      return NameSpace::kSequence;
    case ObjectKind::kProject:
      return NameSpace::kProject;
    case ObjectKind::kRole:
      return NameSpace::kRole;
    case ObjectKind::kDatabaseRole:
      return NameSpace::kDatabaseRole;
    case ObjectKind::kUser:
      return NameSpace::kUser;
    case ObjectKind::kTask:
      return NameSpace::kTask;
    case ObjectKind::kStage:
      return NameSpace::kStage;
    case ObjectKind::kFileFormat:
      return NameSpace::kFileFormat;
    case ObjectKind::kFunction:
      return NameSpace::kFunction;
    case ObjectKind::kProcedure:
      return NameSpace::kProcedure;
    case ObjectKind::kTable:
    case ObjectKind::kDynamicTable:
    case ObjectKind::kView:
    case ObjectKind::kStream:
      return NameSpace::kRelation;
  }
  FIRN_FAIL("unknown kind of object");
}

ObjectKind KindOf(const catalog::Object& object) {
  return std::visit(
      Overloaded{[](const catalog::Database&) { return ObjectKind::kDatabase; },
                 [](const catalog::Schema&) { return ObjectKind::kSchema; },
                 [](const catalog::Warehouse&) { return ObjectKind::kWarehouse; },
                 [](const catalog::Sequence&) { return ObjectKind::kSequence; },
                 [](const catalog::Stage&) { return ObjectKind::kStage; },
                 [](const catalog::FileFormat&) { return ObjectKind::kFileFormat; },
                 [&](const catalog::Role&) {
                   return object.name_space() == NameSpace::kRole ? ObjectKind::kRole
                                                                  : ObjectKind::kDatabaseRole;
                 },
                 [](const catalog::User&) { return ObjectKind::kUser; },
                 [](const catalog::Grants&) -> ObjectKind { FIRN_FAIL("grants are of no kind"); },
                 [](const catalog::Project&) { return ObjectKind::kProject; },
                 [](const catalog::View&) { return ObjectKind::kView; },
                 [](const catalog::Stream&) { return ObjectKind::kStream; },
                 [](const catalog::Task&) { return ObjectKind::kTask; },
                 [](const catalog::Routine& routine) {
                   return routine.is_procedure ? ObjectKind::kProcedure : ObjectKind::kFunction;
                 },
                 [](const catalog::Table& table) {
                   return table.dynamic ? ObjectKind::kDynamicTable : ObjectKind::kTable;
                 }},
      object.details);
}

std::string_view KindTitle(ObjectKind kind) {
  switch (kind) {
    case ObjectKind::kDatabase:
      return "Database";
    case ObjectKind::kSchema:
      return "Schema";
    case ObjectKind::kWarehouse:
      return "Warehouse";
    case ObjectKind::kSequence:
      return "Sequence";
    case ObjectKind::kProject:
      return "DCM project";
    case ObjectKind::kRole:
      return "Role";
    case ObjectKind::kDatabaseRole:
      return "Database role";
    case ObjectKind::kUser:
      return "User";
    case ObjectKind::kStage:
      return "Stage";
    case ObjectKind::kFileFormat:
      return "File format";
    case ObjectKind::kFunction:
      return "Function";
    case ObjectKind::kProcedure:
      return "Procedure";
    case ObjectKind::kTable:
      return "Table";
    case ObjectKind::kDynamicTable:
      return "Dynamic table";
    case ObjectKind::kView:
      return "View";
    case ObjectKind::kStream:
      return "Stream";
    case ObjectKind::kTask:
      return "Task";
  }
  FIRN_FAIL("unknown kind of object");
}

void RequireKind(const catalog::Object& object, ObjectKind kind, Position position) {
  if (KindOf(object) == kind) return;
  throw Error(ErrorCode::kWrongObjectKind,
              fmt::format("object '{}' is a {}, not a {}", catalog::QuoteIfNeeded(object.name),
                          object.kind_name(), AsciiLower(KindTitle(kind))),
              position);
}

std::vector<ObjectId> WithContents(const catalog::Object& object, const catalog::Catalog& catalog) {
  std::vector<ObjectId> ids{object.id};
  for (size_t i = 0; i < ids.size(); ++i) {
    const catalog::Object& holder = i == 0 ? object : catalog.Get(ids[i]);
    if (!holder.As<catalog::Database>() && !holder.As<catalog::Schema>()) continue;
    for (const NameSpace space :
         {NameSpace::kSchema, NameSpace::kRelation, NameSpace::kStage, NameSpace::kFileFormat,
          NameSpace::kFunction, NameSpace::kProcedure, NameSpace::kTask, NameSpace::kProject}) {
      for (const catalog::Object* child : catalog.Children(ids[i], space)) ids.push_back(child->id);
    }
  }
  return ids;
}

ObjectId ParentForNewName(NameSpace space, const sql::ObjectName& name, StatementContext& context) {
  const catalog::Name parts = context.NameOf(name);
  if (parts.back().empty())
    throw Error(ErrorCode::kSyntax, "a name cannot be empty", name.position);
  const ObjectId parent =
      context.catalog().ResolveParent(space, parts, context.path(), name.position);
  RefuseInformationSchema(parent, context.catalog(), name.position);
  return parent;
}

void RequireFreeName(const catalog::Object& object, const catalog::Catalog& catalog,
                     Position position) {
  const catalog::Object* holder =
      catalog.Find(object.parent, object.name_space(), object.key(), object.session);
  if (holder != nullptr) FailNameTaken(*holder, catalog, position);
}

void FailNameTaken(const catalog::Object& holder, const catalog::Catalog& catalog,
                   Position position) {
  throw Error(ErrorCode::kAlreadyExists,
              fmt::format("object '{}' already exists as a {}", catalog.QualifiedName(holder),
                          holder.kind_name()),
              position);
}

void BeginDdlOn(ObjectKind kind, const std::vector<sql::ObjectName>& names,
                StatementContext& context) {
  context.BeginDdl([&](const catalog::Catalog& catalog) {
    std::vector<ObjectId> ids;
    for (const sql::ObjectName& name : names) {
      const auto* object =
          catalog.TryResolve(NameSpaceOf(kind), context.NameOf(name), context.path());
      if (object == nullptr) continue;
      // CREATE OR REPLACE also replaces the object that a temporary one hides.
      const auto* hidden = catalog.Find(object->parent, object->name_space(), object->key());
      if (hidden != nullptr && hidden != object) ids.push_back(hidden->id);
      for (const ObjectId id : WithContents(*object, catalog)) ids.push_back(id);
      for (const ObjectId id : ObjectsNaming(*object, catalog)) ids.push_back(id);
    }
    return ids;
  });
}

const catalog::Object* FindObject(ObjectKind kind, const sql::ObjectName& name, bool if_exists,
                                  catalog::Privilege privilege, StatementContext& context) {
  const NameSpace space = NameSpaceOf(kind);
  if (if_exists && context.TryResolve(space, name) == nullptr) return nullptr;
  const catalog::Object& object = context.Resolve(space, name, catalog::privilege::kAny);
  RequireKind(object, kind, name.position);
  RefuseInformationSchema(object.id, context.catalog(), name.position);
  context.Require(privilege, object, name.position);
  return &object;
}

}  // namespace firn::session
