#pragma once

#include "plan/binder/scope.h"

// Where binding depends on the roles of the reader.
namespace firn::plan::binder {

// Whether the view or function is SECURE, and is reached by way of anybody but its owner.
bool IsSecretFrom(const catalog::Object& definition, const QueryContext& reader);
// The same for one that is about to be expanded or called, of which it tells the environment.
bool NoteIfSecret(const catalog::Object& definition, const QueryContext& reader);
// In place of an error that could quote such a definition.
Error InSecureObject(const Error& error);

// IS_ROLE_IN_SESSION and its kin, which may take a column; null for another function.
ExprPtr BindRoleCall(const sql::Call& call, Position position, const Scope& scope);

}  // namespace firn::plan::binder
