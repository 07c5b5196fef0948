#include "catalog/retention.h"

#include <algorithm>

namespace firn::catalog {
namespace {

std::optional<int> InheritedDays(const char* option, const Object& object, const Catalog& catalog) {
  const Properties* properties = FindProperties(object);
  if (properties != nullptr && properties->contains(option))
    return std::stoi(properties->at(option));
  if (object.parent == kAccount) return std::nullopt;
  return InheritedDays(option, catalog.Get(object.parent), catalog);
}

}  // namespace

bool IsTransient(const Object& object) {
  return std::visit(
      [](const auto& details) {
        if constexpr (requires { details.transient; }) return details.transient;
        return false;
      },
      object.details);
}

int RetentionDays(const Object& object, const Catalog& catalog) {
  const int days =
      InheritedDays(kRetentionOption, object, catalog).value_or(Table().retention_days);
  return IsTransient(object) ? std::min(days, kMaxTransientRetention) : days;
}

int ExtensionDays(const Object& object, const Catalog& catalog) {
  return InheritedDays(kExtensionOption, object, catalog).value_or(Table().max_extension_days);
}

bool CanUndrop(const Object& object, const Catalog& catalog, Instant now) {
  if (!object.dropped_on || object.As<Stream>() != nullptr) return false;
  if (object.As<Routine>() != nullptr) return false;
  if (object.As<Task>() != nullptr || object.As<Project>() != nullptr) return false;
  if (object.As<Sequence>() != nullptr || object.session != 0) return false;
  const auto* table = object.As<Table>();
  if (object.As<Stage>() != nullptr || object.As<FileFormat>() != nullptr) return false;
  const int days = table != nullptr ? table->retention_days : RetentionDays(object, catalog);
  return now < *object.dropped_on + days * kDay;
}

}  // namespace firn::catalog
