#include "session/access/tokens.h"

#include <fmt/core.h>

#include <algorithm>

#include "catalog/grants.h"
#include "session/access/credentials.h"
#include "session/access/user_settings.h"
#include "session/ddl/object_lookup.h"
#include "session/show/report.h"
#include "sql/option_value.h"

namespace firn::session {
namespace {

using catalog::AccessToken;
using Tokens = std::vector<AccessToken>;

constexpr int kUsualDays = 15;
constexpr int kMostDays = 365;
constexpr std::ptrdiff_t kMostTokens = 15;
constexpr Duration kShownAfterExpiry = 7 * kDay;

[[noreturn]] void FailTokenOption(const sql::Identifier& name) {
  throw Error(ErrorCode::kInvalidValue,
              fmt::format("invalid or unsupported property '{}' for a token here", name.name),
              name.position);
}

AccessToken& TokenNamed(const sql::Identifier& name, Tokens& tokens) {
  const auto found = std::ranges::find(tokens, name.name, &AccessToken::name);
  if (found != tokens.end()) return *found;
  throw Error(ErrorCode::kNotFound, fmt::format("token '{}' does not exist", name.name),
              name.position);
}

void RequireFreeTokenName(const sql::Identifier& name, const Tokens& tokens) {
  if (std::ranges::count(tokens, name.name, &AccessToken::name) == 0) return;
  throw Error(ErrorCode::kAlreadyExists, fmt::format("token '{}' already exists", name.name),
              name.position);
}

catalog::ObjectId RestrictedRole(const sql::Option& option, const catalog::Object& user,
                                 const catalog::Catalog& catalog) {
  const catalog::Name name = NameInOption(option.value);
  const catalog::Object* role =
      name.empty() ? nullptr : catalog.TryResolve(catalog::NameSpace::kRole, name, {});
  if (role && catalog::Access(catalog, catalog::Actor{user.id}).MayUseRole(role->id))
    return role->id;
  sql::FailOptionValue(option, "a role that is granted to the user");
}

Result Issue(AccessToken& token, Instant now) {
  const std::string secret = "firn_pat_" + NewSecret();
  token.digest = DigestOfToken(secret);
  token.expires_on = now + token.days * kDay;
  return {{{"token_name", Type::Varchar()}, {"token_secret", Type::Varchar()}},
          {{token.name, secret}}};
}

Result AddToken(const sql::TokenAction& add, const catalog::Object& user, Tokens& tokens,
                StatementContext& context) {
  RequireFreeTokenName(add.name, tokens);
  const auto is_current = [&](const AccessToken& token) {
    return token.expires_on > context.now();
  };
  if (std::ranges::count_if(tokens, is_current) >= kMostTokens) {
    throw Error(ErrorCode::kOutOfRange, fmt::format("a user has {} tokens at most", kMostTokens),
                add.name.position);
  }
  AccessToken token{.name = add.name.name,
                    .created_on = context.now(),
                    .days = kUsualDays,
                    .created_by = context.state().user};
  for (const sql::Option& option : add.settings.set) {
    const std::string& name = option.name.name;
    if (name == "ROLE_RESTRICTION") {
      token.role = RestrictedRole(option, user, context.catalog());
    } else if (name == "DAYS_TO_EXPIRY") {
      token.days = sql::IntegerOf(option, 1, kMostDays);
    } else if (name == "COMMENT") {
      token.comment = option.value;
    } else if (name !=
               "MINS_TO_BYPASS_NETWORK_POLICY_REQUIREMENT") {  // there is no such requirement
      FailTokenOption(option.name);
    }
  }
  return Issue(tokens.emplace_back(std::move(token)), context.now());
}

// The old secret goes on working for a while, under another name.
Result RotateToken(const sql::TokenAction& rotate, Tokens& tokens, Instant now) {
  Duration grace = kDay;
  for (const sql::Option& option : rotate.settings.set) {
    if (option.name.name != "EXPIRE_ROTATED_TOKEN_AFTER_HOURS") FailTokenOption(option.name);
    grace = sql::IntegerOf(option, 0, kMostDays * 24) * kHour;
  }
  AccessToken& token = TokenNamed(rotate.name, tokens);
  AccessToken old = token;
  old.name = fmt::format("{}_ROTATED_{}", token.name, now / kMillisecond);
  old.rotated_to = token.name;
  old.expires_on = std::min(old.expires_on, now + grace);
  Result result = Issue(token, now);
  result.columns.push_back({"rotated_token_name", Type::Varchar()});
  result.rows.front().emplace_back(old.name);
  tokens.push_back(std::move(old));
  return result;
}

void ModifyToken(const sql::TokenAction& modify, Tokens& tokens) {
  AccessToken& token = TokenNamed(modify.name, tokens);
  if (modify.rename_to) {
    RequireFreeTokenName(*modify.rename_to, tokens);
    token.name = modify.rename_to->name;
  }
  sql::Options options = modify.settings.set;
  for (const sql::Identifier& name : modify.settings.unset) options.push_back({name});
  for (const sql::Option& option : options) {
    if (option.name.name == "COMMENT") {
      token.comment = option.value;
    } else if (option.name.name == "DISABLED") {
      token.disabled = !option.value.empty() && sql::BooleanOf(option);
    } else {
      FailTokenOption(option.name);
    }
  }
}

}  // namespace

Result ChangeToken(const sql::TokenAction& action, catalog::Object& user,
                   StatementContext& context) {
  using enum sql::TokenAction::Verb;
  Tokens& tokens = std::get<catalog::User>(user.details).tokens;
  std::erase_if(tokens, [&](const AccessToken& token) {
    return token.expires_on + kShownAfterExpiry <= context.now();
  });
  if (action.verb == kAdd) return AddToken(action, user, tokens, context);
  if (action.verb == kRotate) return RotateToken(action, tokens, context.now());
  if (action.verb == kModify) {
    ModifyToken(action, tokens);
    return StatusResult(kExecuted);
  }
  TokenNamed(action.name, tokens);
  std::erase_if(tokens, [&](const AccessToken& token) { return token.name == action.name.name; });
  return StatusResult(
      fmt::format("Programmatic access token {} successfully removed.", action.name.name));
}

Result ListTokens(const catalog::Object& user, StatementContext& context) {
  const Type text = Type::Varchar();
  Result result{{{"name", text},
                 {"user_name", text},
                 {"role_restriction", text},
                 {"expires_at", kReportTime},
                 {"status", text},
                 {"comment", text},
                 {"created_on", kReportTime},
                 {"created_by", text},
                 {"mins_to_bypass_network_policy_requirement", kReportNumber},
                 {"rotated_to", text}}};
  const auto or_null = [](const std::string& value) { return value.empty() ? Value() : value; };
  const catalog::User& details = *user.As<catalog::User>();
  for (const AccessToken& token : details.tokens) {
    if (token.expires_on + kShownAfterExpiry <= context.now()) continue;
    const catalog::Object* role = context.catalog().Find(token.role);
    const char* status = token.disabled || IsDisabled(details) ? "DISABLED" : "ACTIVE";
    if (token.expires_on <= context.now()) status = "EXPIRED";
    result.rows.push_back({token.name, user.name, role != nullptr ? role->name : Value(),
                           token.expires_on, status, or_null(token.comment), token.created_on,
                           token.created_by, Value(), or_null(token.rotated_to)});
  }
  return result;
}

}  // namespace firn::session
