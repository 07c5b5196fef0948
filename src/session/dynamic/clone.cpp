#include "session/dynamic/clone.h"
#include "plan/build.h"
#include "session/ddl/creation.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/options.h"
#include "session/dynamic/definition.h"
#include "session/dynamic/dynamic.h"
#include "session/frozen/region_change.h"
#include "session/quality/rights.h"
#include "store/store.h"

namespace firn::session {
namespace {

// The rows keep their ids, by which later stages refer to them.
void CopyRows(plan::TableId from, plan::TableId to, store::Transaction& transaction) {
  const store::Fields fields = transaction.snapshot().Table(from).current().fields;
  const store::Fields with_id = plan::Concat(fields, {store::kRowId});
  transaction.CreateTable(to, fields);
  transaction.Insert(to, store::IdsOf(with_id), store::MakeScan(from, with_id));
}

}  // namespace

// With the inner stages, so that the clone's first refresh is incremental too.
void CopyDynamicContents(plan::TableId from, plan::TableId to, StatementContext& context) {
  store::Transaction& transaction = context.transaction();
  store::RefreshProgress progress = transaction.snapshot().Progress(from);
  CopyRows(from, to, transaction);
  for (plan::TableId& stage : progress.inner_stages) {
    const plan::TableId original = std::exchange(stage, context.store().NewId());
    CopyRows(original, stage, transaction);
  }
  progress.failures = 0;
  progress.resumed_on.reset();
  progress.Suspend(store::SuspendReason::kCloned, context.now());
  transaction.PutProgress(to, std::move(progress));
}

Result Execute(const sql::CloneDynamicTable& clone, StatementContext& context) {
  const Creation creation(sql::ObjectKind::kDynamicTable, clone.head, context);
  if (creation.skipped()) return StatusResult(creation.Status());
  const catalog::Object source = *FindObject(sql::ObjectKind::kDynamicTable, clone.source, false,
                                             catalog::privilege::kSelect, context);
  if (source.iceberg() != nullptr || clone.head.iceberg)
    throw Unsupported("CLONE from or to an Iceberg table", clone.source.position);
  catalog::Object object = creation.NewObject();
  object.comment = source.comment;
  object.details = source.details;
  object.metrics = CopyOfMetrics(source, context);
  object.table().transient |=
      NewTable(clone.head.transient, object.parent, context.catalog()).transient;
  InheritRetention(object, context.catalog());
  object.table().dynamic->is_clone = true;
  object.table().dynamic->frozen_lock = false;
  ApplyDynamicOptions(clone.options, object, clone.head.name.position, context);
  creation.Install(object, &source);
  CopyDynamicContents(source.id, object.id, context);
  ChangeRegion(nullptr, object, context);
  return StatusResult(creation.Status() +
                      CheckPlaceInGraph(object, clone.head.name.position, context));
}

}  // namespace firn::session
