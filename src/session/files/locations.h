#pragma once

#include <optional>

#include "load/format/options.h"
#include "load/io/client_files.h"
#include "load/stage.h"
#include "load/workspace.h"
#include "session/dml/target.h"
#include "session/statement_context.h"
#include "sql/ast/files.h"

// From what a statement names to what the load layer works with.
namespace firn::session {

struct OpenStage {
  load::Stage files;
  catalog::Stage definition;  // the default one for a table's stage and the user's
};

// Throws for a place outside the data folder, and unless the path's actor has the privilege, READ
// or WRITE. A table's stage is its owner's alone.
OpenStage StageAt(const sql::StageLocation& location, catalog::Privilege privilege,
                  const catalog::SearchPath& path, StatementContext& context);

// The format that `clause` gives, or else the stage's.
load::Settings FormatFor(const std::optional<sql::FormatClause>& clause,
                         const catalog::Stage& stage, const catalog::SearchPath& path,
                         StatementContext& context);

load::Workspace WorkspaceOf(StatementContext& context);
load::Destination DestinationOf(const catalog::Object& table, dml::Target& target);

// Throws if the session has none.
load::ClientFiles& ClientFilesOf(const StatementContext& context);

// Without rows. Columns whose name is in `numbers` are NUMBERs, and the others VARCHARs.
Result TextResult(const std::vector<std::string>& names,
                  const std::vector<std::string>& numbers = {});

}  // namespace firn::session
