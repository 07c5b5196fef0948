#include "engine/duckdb/errors.h"

#include <fmt/core.h>

#include <cerrno>
#include <string>
#include <system_error>

#include "engine/duckdb/native/registry.h"
#include "engine/withheld.h"

namespace firn::engine::duck {
namespace {

// DuckDB writes "<Kind> Error: <cause>", and then lines that quote its own SQL.
std::string Cause(std::string_view message) {
  constexpr std::string_view kEndOfKind = "Error: ";
  message = message.substr(0, message.find('\n'));
  const size_t kind = message.find(kEndOfKind);
  if (kind != std::string_view::npos) message.remove_prefix(kind + kEndOfKind.size());
  message = message.substr(0, message.find(" when casting from source column"));
  return std::string(message.substr(0, message.find(" You might want to")));
}

bool Mentions(std::string_view message, std::string_view words) {
  return message.find(words) != std::string_view::npos;
}

// DuckDB wraps what the system said in errors of several kinds.
std::optional<std::string> LackOfSpace(std::string_view message) {
  for (const int number : {ENOSPC, EDQUOT, EFBIG}) {
    std::string words = std::generic_category().message(number);
    if (Mentions(message, "\": " + words)) return words;
  }
  return std::nullopt;
}

Error StorageError(std::string_view message) {
  if (const std::optional<std::string> lack = LackOfSpace(message))
    return {ErrorCode::kStorage, "the disk is full: " + *lack};
  const size_t original = message.find("Original error: ");
  if (original != std::string_view::npos) message.remove_prefix(original);
  return {ErrorCode::kStorage, "storage failed: " + Cause(message)};
}

constexpr std::string_view kEngineFailed = "the engine failed: ";

}  // namespace

duckdb_error_type ErrorTypeOf(std::string_view message) {
  static const std::pair<std::string_view, duckdb_error_type> kKinds[] = {
      {"INTERRUPT Error", DUCKDB_ERROR_INTERRUPT},
      {"Out of Range Error", DUCKDB_ERROR_OUT_OF_RANGE},
      {"Conversion Error", DUCKDB_ERROR_CONVERSION},
      {"Out of Memory Error", DUCKDB_ERROR_OUT_OF_MEMORY},
      {"IO Error", DUCKDB_ERROR_IO},
      {"FATAL Error", DUCKDB_ERROR_FATAL},
      {"Not implemented Error", DUCKDB_ERROR_NOT_IMPLEMENTED},
      {"Invalid Input Error", DUCKDB_ERROR_INVALID_INPUT},
  };
  for (const auto& [start, type] : kKinds) {
    if (message.starts_with(start)) return type;
  }
  return DUCKDB_ERROR_INVALID;
}

Error TranslateError(duckdb_error_type type, std::string_view message, bool withholds_values) {
  if (std::optional<Error> raised = NativeError(message))
    return withholds_values ? WithoutValues(*raised) : *raised;
  const std::string cause = Cause(message);
  if (cause.starts_with("More than one row returned by a subquery")) {
    return {ErrorCode::kSubqueryRows, "Single-row subquery returns more than one row"};
  }
  if (message.starts_with("Data Corruption Error")) {
    return {ErrorCode::kStorage,
            "the database file is damaged, and must be restored from a backup: " + cause};
  }
  const std::string shown = withholds_values ? std::string(kWithheld) : cause;
  switch (type) {
    case DUCKDB_ERROR_INTERRUPT:
      return {ErrorCode::kCancelled, "the statement was cancelled"};
    case DUCKDB_ERROR_OUT_OF_RANGE:
    case DUCKDB_ERROR_CONVERSION:
    case DUCKDB_ERROR_DECIMAL:
      return {ErrorCode::kOutOfRange, "value out of range: " + shown};
    case DUCKDB_ERROR_OUT_OF_MEMORY:
      return {ErrorCode::kExecution,
              "out of memory: " + cause + "; a higher --memory-limit or fewer --threads may help"};
    case DUCKDB_ERROR_IO:
    case DUCKDB_ERROR_FATAL:
    case DUCKDB_ERROR_TRANSACTION:
      return StorageError(message);
    case DUCKDB_ERROR_NOT_IMPLEMENTED:
      return {ErrorCode::kUnsupported, "this query is not supported: " + cause};
    case DUCKDB_ERROR_INVALID_INPUT:
      return {ErrorCode::kExecution, withholds_values ? "invalid input: " + shown : cause};
    default:
      return {ErrorCode::kInternal, std::string(kEngineFailed) + cause};
  }
}

Error ErrorOf(OwnedResult& result, bool withholds_values) {
  const char* message = duckdb_result_error(result.address());
  return TranslateError(duckdb_result_error_type(result.address()),
                        message != nullptr ? message : "no reason given", withholds_values);
}

Error OpeningError(std::string_view file, std::string_view message) {
  const std::optional<std::string> lack = LackOfSpace(message);
  return {ErrorCode::kStorage,
          fmt::format("cannot open {}: {}", file,
                      lack ? "the disk is full: " + *lack
                           : std::string(message.substr(0, message.find('\n'))))};
}

bool IsMissingTable(const Error& error) {
  return error.cause().starts_with(std::string(kEngineFailed) + "Table with name");
}

}  // namespace firn::engine::duck
