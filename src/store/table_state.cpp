#include "store/table_state.h"

#include <algorithm>

namespace firn::store {

Fields FieldsOf(const catalog::Table& table) {
  Fields fields;
  for (const catalog::TableColumn& column : table.columns) {
    fields.push_back({column.field, column.type});
  }
  return fields;
}

std::vector<FieldId> IdsOf(const Fields& fields) {
  std::vector<FieldId> ids;
  for (const Field& field : fields) ids.push_back(field.id);
  return ids;
}

plan::PlanPtr MakeScan(TableId table, const Fields& fields, plan::Slice slice) {
  plan::Columns columns;
  for (const Field& field : fields) columns.push_back(plan::NewColumn(field.type));
  return plan::MakePlan({plan::Scan{table, IdsOf(fields), slice}, {}, std::move(columns)});
}

bool HaveSameShape(const std::vector<catalog::TableColumn>& a,
                   const std::vector<catalog::TableColumn>& b) {
  return std::ranges::equal(a, b, [](const catalog::TableColumn& x, const catalog::TableColumn& y) {
    return x.field == y.field && x.name == y.name && x.type == y.type;
  });
}

const Generation& TableState::current() const {
  if (iceberg) throw Unsupported("this operation on an Iceberg table");
  return generations.back();
}

const Generation& TableState::GenerationAt(Version version) const {
  current();
  const auto found = std::find_if(generations.rbegin(), generations.rend(),
                                  [&](const Generation& g) { return g.first_version <= version; });
  FIRN_CHECK(found != generations.rend());
  return *found;
}

}  // namespace firn::store
