#pragma once

#include "sql/ast/routine.h"
#include "sql/parser/cursor.h"

namespace firn::sql {

inline bool IsRoutine(ObjectKind kind) {
  return kind == ObjectKind::kFunction || kind == ObjectKind::kProcedure;
}

// The name of an existing object: for a function or procedure, with the types of its parameters.
ObjectName ExpectNameOf(ObjectKind kind, Cursor& cursor);

// From the parameter list up to and including the AS before the body.
CreateRoutine ParseRoutineHead(Cursor& cursor, ObjectKind kind, const CreateHead& head);
// The same for a data metric function.
CreateRoutine ParseMetricHead(Cursor& cursor, const CreateHead& head);
// A body in single quotes or between $$.
void ParseQuotedBody(Cursor& cursor, CreateRoutine& create);

}  // namespace firn::sql
