#include "session/ddl/creation.h"

#include <fmt/core.h>

#include "base/text.h"
#include "session/access/grant_records.h"
#include "session/access/ownership.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/options.h"
#include "session/ddl/standard_schemas.h"
#include "store/store.h"

namespace firn::session {
namespace {

// CREATE OR ALTER resets the options that it leaves out, but for these.
void KeepLastingOptions(const catalog::Object& before, catalog::Object& after) {
  for (const char* name : {"CHANGE_TRACKING", "AUTOMATIC_CLUSTERING", "STATE"}) {
    const auto option = PropertiesOf(before).find(name);
    if (option != PropertiesOf(before).end()) FindProperties(after)->insert(*option);
  }
}

}  // namespace

Creation::Creation(sql::ObjectKind kind, const sql::CreateHead& head, StatementContext& context)
    : context_(context),
      kind_(kind),
      is_metric_(!head.name.table_widths.empty()),
      mode_(head.mode),
      copy_grants_(head.copy_grants) {
  const bool may_change =
      mode_ == sql::CreateMode::kOrReplace || mode_ == sql::CreateMode::kOrAlter;
  BeginDdlOn(kind, may_change ? std::vector{head.name} : std::vector<sql::ObjectName>(), context);

  const catalog::Catalog& catalog = context.catalog();
  const Position position = head.name.position;
  parent_ = ParentForNewName(NameSpaceOf(kind), head.name, context);
  name_ = context.NameOf(head.name).back();
  if (head.temporary) session_ = context.state().id;
  FindExisting(head);

  if (head.temporary) {
    context.Require(catalog::privilege::kUsage, catalog.Get(parent_), position);
  } else if (!alters()) {
    context.access().RequireCreate(KindText(), parent_, position);
  }
  if (hiding_) context.Require(catalog::privilege::kOwnership, *hiding_, position);
  if (!existing_) return;
  if (!context.access().Sees(*existing_)) {
    throw Error(ErrorCode::kAlreadyExists,
                fmt::format("object '{}' already exists, but the session has no privileges on it",
                            catalog.QualifiedName(*existing_)),
                position);
  }
  if (mode_ == sql::CreateMode::kPlain || KindOf(*existing_) != kind) {
    FailNameTaken(*existing_, catalog, position);
  }
  if (!may_change) return;
  RefuseInformationSchema(existing_->id, catalog, position);
  context.Require(catalog::privilege::kOwnership, *existing_, position);
}

// Whether or not the session may see it.
void Creation::FindExisting(const sql::CreateHead& head) {
  const auto find = [&](int64_t session) -> std::optional<catalog::Object> {
    const auto& signature = head.name.signature;
    const catalog::Object* found = context_.catalog().Find(
        parent_, NameSpaceOf(kind_),
        name_ + (signature ? catalog::SignatureText(*signature, head.name.table_widths) : ""),
        session);
    return found != nullptr ? std::optional(*found) : std::nullopt;
  };
  existing_ = find(session_);
  if (!head.temporary && mode_ == sql::CreateMode::kOrReplace) hiding_ = find(context_.state().id);
}

std::string Creation::KindText() const {
  return is_metric_ ? "DATA METRIC FUNCTION" : AsciiUpper(KindTitle(kind_));
}

catalog::Object Creation::NewObject() const {
  catalog::Object object{.parent = parent_, .name = name_, .session = session_};
  if (alters()) {
    object.id = existing_->id;
    object.owner = existing_->owner;
    object.owned_by_database_role = existing_->owned_by_database_role;
    object.created_on = existing_->created_on;
    object.metrics = existing_->metrics;
    return object;
  }
  object.id = context_.store().NewId();
  object.created_on = context_.now();
  SetOwner(CreatingRole(context_), object);
  for (const catalog::Grant& future : FutureGrantsFor(KindText(), parent_, context_.catalog())) {
    if (future.privilege != catalog::privilege::kOwnership || session_ != 0) continue;
    SetOwner(context_.catalog().Get(future.grantee), object);
  }
  context_.Permit(object.id);
  return object;
}

void Creation::KeepExisting() const {
  if (alters() || copy_grants_) return;
  PutGrants(existing_->id, InitialGrants(*existing_, context_.catalog()), context_.transaction());
}

void Creation::Install(catalog::Object object, const catalog::Object* source) const {
  if (alters() && IsTransient(*existing_) != IsTransient(object)) {
    throw Error(
        ErrorCode::kCompilation,
        fmt::format("CREATE OR ALTER cannot change whether a {} is TRANSIENT", object.kind_name()));
  }
  if (existing_) source = &*existing_;
  const catalog::ObjectId id = object.id;
  std::vector<catalog::Grant> grants =
      copy_grants_ && source != nullptr
          ? CopiedGrants(source->id, {{source->id, id}}, context_.catalog())
          : InitialGrants(object, context_.catalog());
  if (alters()) KeepLastingOptions(*existing_, object);
  for (std::optional<catalog::Object> replaced : {existing_, hiding_}) {
    if (!replaced || replaced->id == object.id) continue;
    PrepareToDrop(*replaced, context_, {});
    replaced->dropped_on = context_.now();
    context_.transaction().Put(*std::move(replaced));
  }
  context_.transaction().Put(std::move(object));
  if (!alters()) PutGrants(id, std::move(grants), context_.transaction());
}

std::string Creation::Status() const {
  if (skipped()) return fmt::format("{} already exists, statement succeeded.", name_);
  if (alters()) return kExecuted;
  return fmt::format("{} {} successfully created.", KindTitle(kind_), name_);
}

}  // namespace firn::session
