#include "session/ddl/creation.h"

#include <fmt/core.h>

#include "session/ddl/object_lookup.h"
#include "session/ddl/options.h"
#include "session/ddl/standard_schemas.h"
#include "store/store.h"

namespace firn::session {

Creation::Creation(sql::ObjectKind kind, const sql::CreateHead& head, StatementContext& context)
    : context_(context), kind_(kind), mode_(head.mode) {
  const bool may_change =
      mode_ == sql::CreateMode::kOrReplace || mode_ == sql::CreateMode::kOrAlter;
  BeginDdlOn(kind, may_change ? std::vector{head.name} : std::vector<sql::ObjectName>(), context);

  const catalog::Catalog& catalog = context.catalog();
  const Position position = head.name.position;
  parent_ = ParentForNewName(NameSpaceOf(kind), head.name, context);
  name_ = context.NameOf(head.name).back();

  if (head.temporary) session_ = context.state().id;
  const catalog::Object* holder = context.TryResolve(NameSpaceOf(kind), head.name);
  if (holder != nullptr && holder->session != session_) {
    if (!head.temporary && mode_ == sql::CreateMode::kOrReplace) hiding_ = *holder;
    holder = catalog.Find(parent_, NameSpaceOf(kind), holder->key(), session_);
  }
  if (holder == nullptr) return;
  if (mode_ == sql::CreateMode::kPlain || KindOf(*holder) != kind) {
    FailNameTaken(*holder, catalog, position);
  }
  if (may_change) RefuseInformationSchema(holder->id, catalog, position);
  existing_ = *holder;
}

catalog::Object Creation::NewObject() const {
  catalog::Object object{.parent = parent_, .name = name_, .session = session_};
  object.id = alters() ? existing_->id : context_.store().NewId();
  object.owner = alters() ? existing_->owner : context_.state().role;
  object.created_on = alters() ? existing_->created_on : context_.now();
  if (alters()) object.metrics = existing_->metrics;
  return object;
}

void Creation::Install(catalog::Object object) const {
  if (alters() && IsTransient(*existing_) != IsTransient(object)) {
    throw Error(
        ErrorCode::kCompilation,
        fmt::format("CREATE OR ALTER cannot change whether a {} is TRANSIENT", object.kind_name()));
  }
  for (std::optional<catalog::Object> replaced : {existing_, hiding_}) {
    if (!replaced || replaced->id == object.id) continue;
    replaced->dropped_on = context_.now();
    context_.transaction().Put(*std::move(replaced));
  }
  context_.transaction().Put(std::move(object));
}

std::string Creation::Status() const {
  if (skipped()) return fmt::format("{} already exists, statement succeeded.", name_);
  if (alters()) return kExecuted;
  return fmt::format("{} {} successfully created.", KindTitle(kind_), name_);
}

}  // namespace firn::session
