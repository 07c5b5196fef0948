#include "session/current_objects.h"
#include "session/ddl/clone_container.h"
#include "session/ddl/creation.h"
#include "session/ddl/ddl.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/options.h"
#include "session/ddl/standard_schemas.h"
#include "session/iceberg/warehouses.h"

namespace firn::session {
namespace {

using sql::ObjectKind;

catalog::Object Define(const sql::CreateContainer& create, const Creation& creation,
                       const std::optional<catalog::Object>& source,
                       const catalog::Catalog& catalog) {
  catalog::Object object = creation.NewObject();
  if (create.kind == ObjectKind::kDatabase) {
    object.details = catalog::Database{create.head.transient};
  } else if (create.kind == ObjectKind::kSchema) {
    object.details =
        catalog::Schema{create.head.transient || IsTransient(catalog.Get(object.parent))};
  } else if (create.kind == ObjectKind::kWarehouse) {
    object.details = catalog::Warehouse{};
  } else {
    object.details = catalog::Role{};
  }
  if (source) {
    object.comment = source->comment;
    *FindProperties(object) = PropertiesOf(*source);
  }
  ApplyOptions(create.options, object);
  return object;
}

}  // namespace

Result Execute(const sql::CreateContainer& create, StatementContext& context) {
  const Creation creation(create.kind, create.head, context);
  if (creation.skipped()) return StatusResult(creation.Status());

  std::optional<catalog::Object> source;
  std::optional<plan::TimePoint> at;
  if (create.clone) {
    if (create.head.mode == sql::CreateMode::kOrAlter)
      throw Unsupported("CREATE OR ALTER with CLONE", create.clone->position);
    source = *FindObject(create.kind, *create.clone, false, catalog::privilege::kUsage, context);
  }
  if (create.at) at = plan::BindTimePoint(*create.at, context.bind_context());
  const catalog::Object object = Define(create, creation, source, context.catalog());
  CheckClusterOptions(creation.alters() ? &*creation.existing() : nullptr, object,
                      create.head.name.position, context);
  creation.Install(object);
  if (creation.alters()) {
    PassOnRetention(object, context.transaction());
  } else if (source) {
    CloneContents(*source, object, at, context);
  } else if (create.kind == ObjectKind::kDatabase) {
    CreateStandardSchemas(object, context.transaction());
  }
  const catalog::Catalog after = context.catalog();
  context.Commit();
  if (!creation.alters()) MakeCurrent(object, after, context.state());
  return StatusResult(creation.Status());
}

}  // namespace firn::session
