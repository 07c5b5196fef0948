#include "session/ddl/options.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/suggestion.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/option_rules.h"
#include "sql/option_value.h"

namespace firn::session {
namespace {

constexpr const char* kComment = "COMMENT";
constexpr const char* kSecure = "SECURE";

const OptionRule& RuleOf(const sql::Identifier& name, const catalog::Object& object) {
  std::vector<std::string> names{kComment};
  for (const OptionRule& rule : OptionRulesOf(KindOf(object))) {
    if (rule.name == name.name) return rule;
    names.emplace_back(rule.name);
  }
  throw Error(ErrorCode::kInvalidValue,
              fmt::format("invalid or unsupported property '{}' for a {}{}", name.name,
                          object.kind_name(), DidYouMean(name.name, names)),
              name.position);
}

bool& SecureFlag(catalog::Object& object) {
  if (auto* routine = std::get_if<catalog::Routine>(&object.details)) return routine->secure;
  return std::get<catalog::View>(object.details).secure;
}

// A secret is kept apart from the properties, all of which are shown.
catalog::Properties& HomeOf(const std::string& option, catalog::Object& object) {
  const bool is_secret = option == "PASSWORD" || option == "ACCESS_TOKEN";
  return is_secret ? std::get<catalog::Warehouse>(object.details).secrets : *FindProperties(object);
}

void ApplyOption(const sql::Option& option, catalog::Object& object) {
  const std::string& name = option.name.name;
  if (name == kComment) {
    object.comment = option.value;
    return;
  }
  if (auto* schema = std::get_if<catalog::Schema>(&object.details);
      schema && name == "MANAGED_ACCESS") {
    schema->managed_access = sql::BooleanOf(option);
    return;
  }
  const std::string value = RuleOf(option.name, object).check(option);
  if (name == kSecure) {
    SecureFlag(object) = sql::BooleanOf(option);
    return;
  }
  if (name == catalog::kRetentionOption && IsTransient(object) &&
      std::stoi(value) > catalog::kMaxTransientRetention) {
    sql::FailOptionValue(option, fmt::format("0 or 1 for a transient {}", object.kind_name()));
  }
  HomeOf(name, object)[name] = value;
  if (auto* table = std::get_if<catalog::Table>(&object.details)) {
    if (name == catalog::kRetentionOption) table->retention_days = std::stoi(value);
    if (name == catalog::kExtensionOption) table->max_extension_days = std::stoi(value);
  }
}

}  // namespace

void ApplyOptions(const sql::Options& options, catalog::Object& object) {
  for (const sql::Option& option : options) ApplyOption(option, object);
}

void ResetOptions(const std::vector<sql::Identifier>& names, catalog::Object& object,
                  const catalog::Catalog& catalog) {
  for (const sql::Identifier& name : names) {
    if (name.name == kComment) {
      object.comment.clear();
    } else if (RuleOf(name, object).name == kSecure) {
      SecureFlag(object) = false;
    } else {
      HomeOf(name.name, object).erase(name.name);
    }
  }
  InheritRetention(object, catalog);
}

void InheritRetention(catalog::Object& object, const catalog::Catalog& catalog) {
  if (!object.As<catalog::Table>()) return;
  object.table().retention_days = RetentionDays(object, catalog);
  object.table().max_extension_days = ExtensionDays(object, catalog);
}

void PassOnRetention(const catalog::Object& container, store::Transaction& transaction) {
  for (const catalog::ObjectId id : WithContents(container, transaction.catalog())) {
    const catalog::Table* before = transaction.catalog().Get(id).As<catalog::Table>();
    if (before == nullptr) continue;
    catalog::Object object = transaction.catalog().Get(id);
    InheritRetention(object, transaction.catalog());
    if (object.table().retention_days != before->retention_days ||
        object.table().max_extension_days != before->max_extension_days) {
      transaction.Put(std::move(object));
    }
  }
}

std::string OptionText(const catalog::Object& object, const std::string& name) {
  const catalog::Properties& properties = PropertiesOf(object);
  if (const auto found = properties.find(name); found != properties.end()) return found->second;
  return std::string(RuleOf({name}, object).default_text);
}

const catalog::Properties& PropertiesOf(const catalog::Object& object) {
  static const catalog::Properties kNone;
  const catalog::Properties* properties = FindProperties(object);
  return properties != nullptr ? *properties : kNone;
}

catalog::Table NewTable(bool transient, catalog::ObjectId schema, const catalog::Catalog& catalog) {
  catalog::Object object{
      .parent = schema,
      .details = catalog::Table{.transient = transient || IsTransient(catalog.Get(schema))}};
  InheritRetention(object, catalog);
  return object.table();
}

}  // namespace firn::session
