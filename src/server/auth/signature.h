#pragma once

#include <string>
#include <string_view>

namespace firn::server {

// HMAC-SHA256, in hexadecimal.
std::string Sign(std::string_view message, const std::string& key);

}  // namespace firn::server
