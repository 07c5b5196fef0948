#include "server/protocol/envelope.h"

#include <map>

#include "base/json/builder.h"
#include "base/json/json.h"

namespace firn::server {
namespace {

constexpr ErrorCode kSessionGone{390111};
constexpr ErrorCode kTokenExpired{390112};

// The data can be large, so it is not copied into a builder.
http::Response Envelope(bool success, std::string_view code, std::string_view message,
                        std::string data) {
  data.insert(0, R"({"data":)");
  data += R"(,"code":)" + TextOrNull(code) + R"(,"message":)" + TextOrNull(message);
  data += success ? R"(,"success":true})" : R"(,"success":false})";
  return {.body = std::move(data)};
}

std::string ParameterJson(std::string_view name, std::string value) {
  return json::ObjectBuilder().Add("name", name).AddJson("value", std::move(value)).Build();
}

bool IsReadByDrivers(std::string_view name) {
  return name == "AUTOCOMMIT" || name == "TIMEZONE" || name == "TIMESTAMP_TYPE_MAPPING" ||
         name.ends_with("_OUTPUT_FORMAT") || name.starts_with("CLIENT_") || name.starts_with("JS_");
}

}  // namespace

http::Response Success(std::string data, std::string_view code) {
  return Envelope(true, code, "", std::move(data));
}

http::Response Failure(const Error& error, const std::string& query_id) {
  const std::string code = FormatErrorCode(error.code());
  json::ObjectBuilder data;
  data.Add("errorCode", code).Add("sqlState", SqlStateOf(error.code()));
  data.AddJson("internalError", error.code() == ErrorCode::kInternal ? "true" : "false");
  data.Add("line", error.position().known() ? error.position().line : -1);
  data.Add("pos", error.position().column - 1);
  if (!query_id.empty()) data.Add("queryId", query_id);
  return Envelope(false, code, error.what(), data.Build());
}

std::string_view SqlStateOf(ErrorCode code) {
  static const std::map<int, std::string_view> kStates{
      {2, "0A000"},      {8, "0A000"},      {603, "XX000"},    {604, "57014"},    {625, "57014"},
      {630, "57014"},    {707, "02000"},    {938, "22023"},    {979, "42601"},    {1008, "22023"},
      {1044, "42P13"},   {2002, "42710"},   {2003, "42S02"},   {2008, "42601"},   {2020, "21S01"},
      {2023, "22000"},   {2025, "42S21"},   {2028, "42601"},   {2043, "02000"},   {2140, "42601"},
      {2203, "42601"},   {2262, "42601"},   {3001, "42501"},   {90105, "22000"},  {90150, "22000"},
      {100035, "22007"}, {100037, "22018"}, {100038, "22018"}, {100040, "22007"}, {100046, "22003"},
      {100048, "2201B"}, {100051, "22012"}, {100069, "22P02"}, {100090, "42P18"}, {100108, "22007"},
      {100183, "P0000"}, {100357, "P0000"}, {300001, "XX000"},
  };
  const int number = static_cast<int>(code);
  if (const auto found = kStates.find(number); found != kStates.end()) return found->second;
  if (number < 0) return "P0001";  // raised by a script
  if (number / 10'000 == 39) return "08001";
  return number >= 100'000 ? "22000" : "42000";
}

Error TokenExpired() { return {kTokenExpired, "Your session has expired. Please login again."}; }

Error SessionGone() {
  return {kSessionGone,
          "Session no longer exists: it was closed, or was idle for too long, and any open "
          "transaction was rolled back. New login required to access the service."};
}

std::string ParametersJson(const session::Parameters& parameters) {
  // Arrays of values stay in the request, however long. For Node.js a 0 would mean the opposite.
  std::vector<std::string> items{
      ParameterJson("CLIENT_STAGE_ARRAY_BINDING_THRESHOLD", "2000000000"),
      ParameterJson("CLIENT_TELEMETRY_ENABLED", "false"),
      ParameterJson("CLIENT_OUT_OF_BAND_TELEMETRY_ENABLED", "false")};
  for (const session::Parameters::Setting& setting : parameters.All()) {
    if (!IsReadByDrivers(setting.name)) continue;
    items.push_back(ParameterJson(
        setting.name, setting.type == "STRING" ? json::FromText(setting.value) : setting.value));
  }
  return json::ArrayOf(items);
}

std::string TextOrNull(std::string_view text) {
  return text.empty() ? std::string(json::kNull) : json::FromText(text);
}

}  // namespace firn::server
