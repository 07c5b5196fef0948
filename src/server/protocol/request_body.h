#pragma once

#include <string>
#include <string_view>

#include "server/execution/query.h"
#include "server/http/message.h"

// Reading the JSON that clients send. What is missing, null or of another kind reads as empty.
namespace firn::server {

// For what is read before the sender is known.
constexpr int64_t kMaxLoginBytes = kMebibyte;

// The body as a canonical JSON object. Throws a Refusal if it is none.
std::string ReadJsonBody(const http::Request& request, int64_t limit);

std::string_view ObjectField(std::string_view object, std::string_view key);
std::string TextField(std::string_view object, std::string_view key);
bool FlagField(std::string_view object, std::string_view key);
NamedValues NamedValuesOf(std::string_view object);

// {"1": {"type": "FIXED", "value": "7"}, ...}, where each value may also be an array. Throws for a
// value that is not of its type.
std::vector<std::vector<TypedValue>> ReadBindings(std::string_view object);

}  // namespace firn::server
