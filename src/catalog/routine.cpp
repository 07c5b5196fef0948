#include "catalog/routine.h"

#include "base/text.h"

namespace firn::catalog {

std::vector<Type> TypesOf(const std::vector<Parameter>& parameters) {
  std::vector<Type> types;
  types.reserve(parameters.size());
  for (const Parameter& parameter : parameters) types.push_back(parameter.type);
  return types;
}

std::string KindName(Type type) {
  const std::string full = ToString(type);
  return full.substr(0, full.find('('));
}

std::string SignatureText(const std::vector<Type>& types, const std::vector<size_t>& table_widths) {
  std::vector<std::string> kinds;
  auto next = types.begin();
  for (const size_t width : table_widths) {
    const auto end = next + static_cast<std::ptrdiff_t>(width);
    kinds.push_back("TABLE" + SignatureText(std::vector<Type>(next, end)));
    next = end;
  }
  for (; next != types.end(); ++next) kinds.push_back(KindName(*next));
  return "(" + JoinText(kinds, ", ") + ")";
}

}  // namespace firn::catalog
