// The input is the body of a request. It goes to each decoder: of the drivers' JSON, of a key-pair
// token and its claims, and of the command line's messages.

#include <algorithm>

#include "base/encoding.h"
#include "base/json/json.h"
#include "base/utf8.h"
#include "base/value_text.h"
#include "parser_fuzz/target.h"
#include "server/auth/jwt.h"
#include "server/command/received_command.h"
#include "server/protocol/request_body.h"

namespace firn::fuzz {
namespace {

using namespace server;

// Its body arrives in two pieces.
http::Request RequestWith(std::string_view body) {
  return {.read_body = [body](int64_t, bool, const http::BodyConsumer& consume) {
    consume(body.substr(0, body.size() / 2));
    consume(body.substr(body.size() / 2));
  }};
}

template <typename Work>
bool Serves(const Work& work) {
  try {
    return Accepts(work);
  } catch (const http::Refusal&) {
    return false;
  }
}

void TryBindings(std::string_view object) {
  for (const std::vector<TypedValue>& row : ReadBindings(object)) {
    for (const auto& [type, value] : row) {
      if (value.is_null()) continue;
      Require(IsValidUtf8(FormatValue(type, value, TimeZone::Named("UTC"))),
              "a bind value can be shown");
    }
  }
}

void TryJson(std::string_view input) {
  std::string body;
  if (!Serves([&] { body = ReadJsonBody(RequestWith(input), kMaxLoginBytes); })) return;
  Require(json::Parse(body).json == body, "canonical JSON reads back as itself");
  Require(json::Parse(json::ToStandard(body)).json.has_value(), "standard JSON reads back");
  for (const std::string_view object : {std::string_view(body), ObjectField(body, "data")}) {
    for (const auto& [key, text] : NamedValuesOf(object)) {
      Require(IsValidUtf8(key) && IsValidUtf8(text), "a field is UTF-8");
      Require(TextField(object, key) == text, "a field is found by its key");
    }
  }
  Serves([&] { TryBindings(ObjectField(body, "bindings")); });
}

void TryToken(std::string_view input) {
  const std::string signed_claims =
      EncodeBase64(R"({"alg":"RS256"})") + "." + EncodeBase64(input) + ".AAAA";
  for (const std::string_view token : {input, std::string_view(signed_claims)}) {
    if (const std::optional<Jwt> jwt = Jwt::Parse(token))
      Require(!jwt->IsValid({}, 0), "no token is valid without a key");
  }
}

template <typename Message>
std::optional<Message> TryMessage(std::string_view input) {
  std::optional<Message> message;
  if (!Accepts([&] { message = Decode<Message>(input); })) return std::nullopt;
  const std::string bytes = Encode(*message);
  Require(Encode(Decode<Message>(bytes)) == bytes, "a message reads back");
  return message;
}

void TryCommand(std::string_view input) {
  TryMessage<ReplyMessage>(input);
  TryMessage<std::vector<Row>>(input);
  if (!TryMessage<CommandMessage>(input)) return;
  const std::string with_files = std::string(input) + "abc";
  http::Request request = RequestWith(with_files);
  request.parameters["size"] = std::to_string(input.size());
  Serves([&] { return ReceivedCommand(request, {}, std::filesystem::temp_directory_path()); });
}

}  // namespace

void TryInput(std::string_view input) {
  TryJson(input);
  TryToken(input);
  TryCommand(input);
}

}  // namespace firn::fuzz
