#pragma once

#include <string>
#include <string_view>

// Keeping passwords and keys out of logs and histories. These take any text, and never throw.
namespace firn::sql {

// The statement with '***' in place of each secret, also within the SQL that its strings hold.
std::string RedactSecrets(std::string_view statement);

// The same for the error that the statement ended in, which may quote it.
std::string RedactMessage(std::string message, std::string_view statement);

}  // namespace firn::sql
