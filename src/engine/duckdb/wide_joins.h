#pragma once

#include "plan/plan.h"

// DuckDB's search for the order of a join takes more than cubic time in its tables, and cannot be
// interrupted. So SqlWriter shows it a wide join a piece at a time.
namespace firn::engine::duck {

// A join of up to so many tables is left whole, and so is the first piece of a wider one.
constexpr int kTablesOfWholeJoin = 64;
constexpr int kTablesOfPiece = 32;

// Gives the same rows, in the same order if they have one. If a join may be cut into pieces,
// each table of an inner join follows one that it shares a condition with, so that no piece is a
// needless cross product, and no piece carries columns that nothing reads.
plan::PlanPtr ReadyToJoinInPieces(const plan::PlanPtr& plan);

}  // namespace firn::engine::duck
