#include "session/iceberg/warehouses.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/net/client.h"
#include "base/text.h"
#include "sql/option_value.h"

namespace firn::session {
namespace {

[[noreturn]] void FailQuietly(const sql::Option& option, std::string_view expected) {
  throw Error(ErrorCode::kInvalidValue, fmt::format("{} must be {}", option.name.name, expected),
              option.value_position);
}

// Empty if there is none.
std::string_view FaultIn(const catalog::Warehouse& warehouse) {
  const catalog::ClusterAccess access = warehouse.access();
  if (!warehouse.cluster()) {
    return access == catalog::ClusterAccess()
               ? ""
               : "URL, CATALOG, USER, PASSWORD, ACCESS_TOKEN and CA_FILE need ENGINE = 'TRINO'";
  }
  if (access.url.empty() || access.catalog.empty())
    return "ENGINE = 'TRINO' needs a URL and a CATALOG";
  if (!access.password.empty() && !access.access_token.empty())
    return "a warehouse takes a PASSWORD or an ACCESS_TOKEN, but not both";
  if (!access.password.empty() &&
      (access.user.empty() || access.user.find(':') != std::string::npos))
    return "a PASSWORD needs a USER, without a colon";
  if (!warehouse.secrets.empty() && !access.url.starts_with("https://"))
    return "a PASSWORD or ACCESS_TOKEN is sent only to an https:// URL";
  return "";
}

}  // namespace

std::string EngineOption(const sql::Option& option) {
  std::string engine = AsciiUpper(option.value);
  if (engine != "TRINO" && engine != "LOCAL") sql::FailOptionValue(option, "'TRINO' or 'LOCAL'");
  return engine;
}

std::string UrlOption(const sql::Option& option) {
  const std::optional<net::Url> url = net::ParseUrl(option.value);
  if (!url || url->target != "/") FailQuietly(option, "http[s]://host[:port], and no more");
  return url->Origin();
}

std::string LineOption(const sql::Option& option) {
  const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7F; };
  if (option.value.empty() || std::ranges::any_of(option.value, is_control))
    FailQuietly(option, "one line of text that is not empty");
  return option.value;
}

void CheckClusterOptions(const catalog::Object* before, const catalog::Object& after,
                         Position position, StatementContext& context) {
  const auto* warehouse = after.As<catalog::Warehouse>();
  if (warehouse == nullptr) return;
  const catalog::Warehouse old =
      before != nullptr ? *before->As<catalog::Warehouse>() : catalog::Warehouse();
  const catalog::Object* admin =
      context.catalog().Find(catalog::kAccount, catalog::NameSpace::kRole, catalog::kAccountAdmin);
  if (old.access() != warehouse->access() && !context.access().HasRole(admin->id)) {
    throw Error(ErrorCode::kNotAuthorized,
                "insufficient privileges: only ACCOUNTADMIN may set how a warehouse reaches a "
                "cluster",
                position);
  }
  if (const std::string_view fault = FaultIn(*warehouse); !fault.empty())
    throw Error(ErrorCode::kInvalidValue, std::string(fault), position);
}

void RefuseRenameIfHoldsTables(const catalog::Object& object, Position position,
                               const catalog::Catalog& catalog) {
  if (object.As<catalog::Warehouse>() == nullptr) return;
  for (const catalog::Object* table : catalog.All()) {
    const catalog::IcebergLocation* location = table->iceberg();
    if (location == nullptr || location->warehouse != object.name || !catalog.IsLive(table->id))
      continue;
    throw Error(ErrorCode::kCompilation,
                fmt::format("cannot rename the warehouse {} while Iceberg tables use it; SHOW "
                            "ICEBERG TABLES IN ACCOUNT lists them",
                            object.name),
                position);
  }
}

}  // namespace firn::session
