#pragma once

#include <optional>

#include "session/statement_context.h"
#include "sql/ast/ddl.h"

namespace firn::session {

// The steps that every CREATE shares.
class Creation {
 public:
  // Begins the DDL, with the lock of the object that has the name. Throws if the name is taken and
  // the mode does not allow for that, or if it is taken by another kind of object; and without the
  // privilege to create one, or the ownership of the one that it replaces or alters.
  Creation(sql::ObjectKind kind, const sql::CreateHead& head, StatementContext& context);

  // What has the name now, if anything.
  const std::optional<catalog::Object>& existing() const { return existing_; }
  // IF NOT EXISTS found the name taken: answer with Status() and do no more.
  bool skipped() const { return existing_ && mode_ == sql::CreateMode::kIfNotExists; }
  // OR ALTER found an object to change.
  bool alters() const { return existing_ && mode_ == sql::CreateMode::kOrAlter; }

  // Without details or comment. It has the existing object's identity if alters(), else a new id.
  catalog::Object NewObject() const;
  // Puts the object, and drops the one that it replaces. COPY GRANTS takes the grants of that one
  // or, without it, those of `source`.
  void Install(catalog::Object object, const catalog::Object* source = nullptr) const;
  // In place of Install, where the existing object is the same as the new one. Its grants are reset
  // as if it had been replaced.
  void KeepExisting() const;
  // "Table T successfully created." and the like.
  std::string Status() const;

 private:
  void FindExisting(const sql::CreateHead& head);
  std::string KindText() const;

  StatementContext& context_;
  sql::ObjectKind kind_;
  bool is_metric_;  // a function of that sort
  sql::CreateMode mode_;
  bool copy_grants_;
  catalog::ObjectId parent_ = catalog::kAccount;
  std::string name_;
  int64_t session_ = 0;  // of a temporary object
  std::optional<catalog::Object> existing_;
  std::optional<catalog::Object> hiding_;  // a temporary object that OR REPLACE drops as well
};

}  // namespace firn::session
