#pragma once

#include <optional>
#include <span>
#include <vector>

#include "catalog/catalog.h"
#include "project/jinja/rendered_file.h"
#include "sql/ast/statement.h"

namespace firn::project {

// One DEFINE, GRANT or ATTACH.
struct Definition {
  // Their places count from their own start.
  sql::Statement statement;
  std::optional<sql::AttachMetric> attach;  // in place of a statement
  const RenderedFile* file = nullptr;
  Position start;  // in the file's text

  // Of a DEFINE.
  std::optional<sql::ObjectKind> kind;
  sql::ObjectName name;  // in full, and never indirect

  // An error of the statement, at its source file and line.
  Error AtSource(const Error& error) const;
};

// The statements of the files, each after those that it needs. The files must outlive them.
// Throws for any other statement, a name that is partial or defined twice, and a cycle.
std::vector<Definition> ReadDefinitions(const std::vector<RenderedFile>& files);

// What it attaches, by ATTACH or by WITH DATA METRIC FUNCTION.
std::span<const sql::MetricBinding> MetricsOf(const Definition& definition);

// The parts of a name in a definition, where IDENTIFIER() may hold only text.
catalog::Name PartsOf(const sql::ObjectName& name);

// Those parts as the catalog finds them: for a routine, the last has its signature.
catalog::Name KeyOf(const sql::ObjectName& name);
catalog::Name FullNameOf(const catalog::Object& object, const catalog::Catalog& catalog);

}  // namespace firn::project
