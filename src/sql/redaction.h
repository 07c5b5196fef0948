#pragma once

#include <string>
#include <string_view>

// Keeping passwords and keys out of logs and histories. These take any text, and never throw.
namespace firn::sql {

// The statement with '***' in place of each secret, also within the SQL that its strings hold.
std::string RedactSecrets(std::string_view statement);

// Only the options of warehouses, for SQL that people review and that must not lose other text.
std::string RedactWarehouseSecrets(std::string_view script);

// As RedactSecrets, for the error that the statement ended in, which may quote it.
std::string RedactMessage(std::string message, std::string_view statement);

}  // namespace firn::sql
