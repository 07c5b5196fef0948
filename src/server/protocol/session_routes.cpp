#include <fmt/core.h>

#include "base/json/builder.h"
#include "base/json/json.h"
#include "base/log/log.h"
#include "base/text.h"
#include "base/utf8.h"
#include "server/command/folder_notice.h"
#include "server/protocol/envelope.h"
#include "server/protocol/request_body.h"
#include "server/protocol/routes.h"
#include "sql/parse.h"
#include "store/store.h"

namespace firn::server {
namespace {

constexpr ErrorCode kWrongPassword{390100};
constexpr ErrorCode kLockedOut{390102};
constexpr ErrorCode kMasterTokenExpired{390114};
constexpr ErrorCode kInvalidJwt{390144};

User ByPassword(Call& call, const std::string& name, const std::string& password) {
  const auto [user, pause] =
      call.services.accounts.ByPassword({name, call.request.peer->address}, password);
  if (user) return *user;
  if (pause == 0) throw Error(kWrongPassword, "Incorrect username or password was specified.");
  throw Error(kLockedOut, fmt::format("User temporarily locked after too many failed logins. Try "
                                      "again in {} seconds.",
                                      pause / kSecond + 1));
}

User Identify(Call& call, std::string_view data) {
  const std::string method = AsciiUpper(TextField(data, "AUTHENTICATOR"));
  const std::string name = TextField(data, "LOGIN_NAME");
  const std::string token = TextField(data, "TOKEN");
  if (method.empty() || method == "SNOWFLAKE")
    return ByPassword(call, name, TextField(data, "PASSWORD"));
  if (method == "SNOWFLAKE_JWT") {
    if (const auto user = call.services.accounts.ByKeyPair(token)) return *user;
    throw Error(kInvalidJwt, "JWT token is invalid.");
  }
  if (method == kFolderAuthenticator) {
    if (const auto user = call.services.accounts.ByFolderKey(token)) return *user;
    throw Error(kWrongPassword, "The key in the data folder is not this server's.");
  }
  if (method != "PROGRAMMATIC_ACCESS_TOKEN" && method != "OAUTH")
    throw Unsupported(fmt::format("the authenticator {}", method));
  const auto claimed = name.empty() ? std::nullopt : std::optional<std::string_view>(name);
  if (const auto user = call.services.accounts.ByAccessToken(token, claimed)) return *user;
  throw Error(kWrongPassword, "Programmatic access token is invalid.");
}

// Profiles hold names as SQL would. One that is no identifier is taken as it is.
std::optional<std::string> ChosenName(const Call& call, const std::string& parameter) {
  const std::string text = call.request.Parameter(parameter);
  if (text.empty()) return std::nullopt;
  if (!IsValidUtf8(text)) throw http::Refusal(400, parameter + " is not UTF-8");
  try {
    return sql::ParseName(text).back();
  } catch (const Error&) {
    return text;
  }
}

http::Response OpenSession(Call& call, std::string_view data) {
  const User user = Identify(call, data);
  SessionChoices choices{ChosenName(call, "roleName"), ChosenName(call, "warehouse"),
                         ChosenName(call, "databaseName"), ChosenName(call, "schemaName"),
                         NamedValuesOf(ObjectField(data, "SESSION_PARAMETERS"))};
  const ClientSessionPtr session = call.services.sessions.Make(user, choices);
  session->reads_arrow = TextField(data, "CLIENT_APP_ID") == "PythonConnector";
  const Sessions::Tokens tokens = call.services.sessions.Admit(session);
  const session::SessionContext facts = session->context();
  Log(LogLevel::kInfo, "login",
      json::ObjectBuilder()
          .Add("address", call.request.peer->address)
          .Add("user", user.name)
          .Add("role", facts.role)
          .Add("session", session->id()));
  const Options& options = call.services.options;
  return Success(
      json::ObjectBuilder()
          .Add("token", tokens.session)
          .Add("masterToken", tokens.master)
          .Add("validityInSeconds", options.token_lifetime / kSecond)
          .Add("masterValidityInSeconds", options.session_timeout / kSecond)
          .Add("sessionId", session->id())
          .Add("displayUserName", user.name)
          .Add("firnMaxRequestBytes", options.max_request_bytes)
          .Add("firnMaxUploadBytes", options.max_upload_bytes)
          .Add("serverVersion", FIRN_VERSION)
          .AddJson("parameters", ParametersJson(facts.parameters))
          .AddJson("sessionInfo", json::ObjectBuilder()
                                      .AddJson("databaseName", TextOrNull(facts.path.database))
                                      .AddJson("schemaName", TextOrNull(facts.path.schema))
                                      .AddJson("warehouseName", TextOrNull(facts.warehouse))
                                      .AddJson("roleName", TextOrNull(facts.role))
                                      .Build())
          .Build());
}

// A name that no user has may be a password in the wrong field.
void LogFailedLogin(const Call& call, const std::string& name, const Error& error) {
  json::ObjectBuilder fields;
  fields.Add("address", call.request.peer->address).Add("code", FormatErrorCode(error.code()));
  const store::SnapshotPtr latest = call.services.pipelines.store().Latest();
  if (latest->catalog.Find(catalog::kAccount, catalog::NameSpace::kUser, AsciiUpper(name)))
    fields.Add("user", AsciiUpper(name));
  Log(LogLevel::kWarning, "login_failed", fields);
}

http::Response LogIn(Call& call) {
  const std::string body = ReadJsonBody(call.request, kMaxLoginBytes);
  const std::string_view data = ObjectField(body, "data");
  try {
    http::Response response = OpenSession(call, data);
    call.services.monitor.CountLogin(true);
    return response;
  } catch (const Error& error) {
    call.services.monitor.CountLogin(false);
    LogFailedLogin(call, TextField(data, "LOGIN_NAME"), error);
    throw;
  }
}

http::Response RenewToken(Call& call) {
  const std::string master = SessionTokenOf(call.request);
  if (master.empty()) throw http::Refusal(401, "the master token is missing");
  const auto renewal = call.services.sessions.Renew(master);
  if (!renewal || !call.services.accounts.IsActive(renewal->first->user())) {
    throw Error(kMasterTokenExpired,
                "Authentication token has expired. The user must authenticate again.");
  }
  const auto& [session, tokens] = *renewal;
  session->Touch(call.request.peer);
  return Success(json::ObjectBuilder()
                     .Add("sessionToken", tokens.session)
                     .Add("masterToken", tokens.master)
                     .Add("validityInSecondsST", call.services.options.token_lifetime / kSecond)
                     .Add("validityInSecondsMT", call.services.options.session_timeout / kSecond)
                     .Add("sessionId", session->id())
                     .Build());
}

// Drivers do not renew a token just to log out, so one that has expired will do.
http::Response LogOut(Call& call) {
  const std::string token = SessionTokenOf(call.request);
  if (token.empty()) throw http::Refusal(401, "the session token is missing");
  const ClientSessionPtr session = call.services.sessions.Find(token).session;
  if (!session) throw SessionGone();
  if (call.request.Parameter("delete") != "true")
    throw http::Refusal(400, "delete=true is missing");
  call.services.sessions.Close(session->id());
  return Success();
}

}  // namespace

void AddSessionRoutes(Router& router) {
  const auto acknowledge = [](Call&) { return Success(); };
  router.Add("POST", "/session/v1/login-request", Needs::kNothing, LogIn);
  router.Add("POST", "/session/token-request", Needs::kNothing, RenewToken);
  router.Add("POST", "/session", Needs::kNothing, LogOut);
  router.Add("POST", "/session/heartbeat", Needs::kSession, acknowledge);
  router.Add("POST", "/telemetry/send", Needs::kSession, acknowledge);
}

}  // namespace firn::server
