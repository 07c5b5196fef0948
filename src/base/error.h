#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace firn {

// A place in SQL text. Both numbers start at 1; columns count characters, not bytes.
struct Position {
  int line = 0;
  int column = 0;

  bool known() const { return line > 0; }
  bool operator==(const Position&) const = default;
};

// Snowflake's error numbers where it has one for the case.
enum class ErrorCode {
  kInternal = 603,
  kCancelled = 604,
  kLockConflict = 625,
  kTimeout = 630,
  kUnsupported = 2,
  kInvalidIdentifier = 904,
  kArgumentCount = 938,
  kNotGrouped = 979,
  kSyntax = 1003,
  kInvalidValue = 1008,
  kArgumentType = 1044,
  kLagWithoutScheduler = 1425,
  kListedTwice = 2008,
  kAlreadyExists = 2002,
  kNotFound = 2003,
  kColumnCount = 2020,
  kTypeMismatch = 2023,
  kDuplicateColumn = 2025,
  kAmbiguousColumn = 2028,
  kNoSuchScope = 2043,  // of SHOW ... IN; dbt takes no other code for "nothing there"
  kUnknownFunction = 2140,
  kWrongObjectKind = 2203,
  kCompilation = 2262,
  kDmlOnDynamicTable = 2706,
  kNotIncremental = 2711,
  kNotInitialized = 2741,
  kRefreshInTransaction = 2743,
  kUpstreamFailed = 2753,
  kFrozen = 2860,
  kNotAuthorized = 3001,
  kTimeTravel = 707,
  kNoCurrentContext = 90105,
  kSubqueryRows = 90150,
  kInvalidTimestamp = 100035,
  kInvalidBoolean = 100037,
  kInvalidNumber = 100038,
  kInvalidDate = 100040,
  kOutOfRange = 100046,
  kInvalidRegex = 100048,
  kDivisionByZero = 100051,
  kInvalidJson = 100069,
  kInvalidVariantCast = 100071,
  kNullInColumn = 100072,
  kTextTooLong = 100078,
  kDuplicateRow = 100090,
  kInvalidTime = 100108,
  kExecution = 100183,
  kRecursion = 100189,
  kPython = 100357,
  kStorage = 300001,
  kDataLoss = 300101,
};

// Six digits, as clients expect them.
std::string FormatErrorCode(ErrorCode code);

// Ends a statement. what() gives the cause and, when it is known, the place.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, std::string cause, Position position = {});

  ErrorCode code() const { return code_; }
  const std::string& cause() const { return cause_; }
  Position position() const { return position_; }

  // This error at `position`, unless it already has a place.
  Error At(Position position) const;

 private:
  ErrorCode code_;
  std::string cause_;
  Position position_;
};

// Valid Snowflake SQL that Firn lacks: "<feature> is not supported".
Error Unsupported(std::string_view feature, Position position = {});

// Reports a bug in Firn, never a user's mistake.
[[noreturn]] void FailInternally(std::string_view what, const char* file, int line);

}  // namespace firn

#define FIRN_FAIL(what) ::firn::FailInternally(what, __FILE__, __LINE__)
#define FIRN_CHECK(condition) ((condition) ? void() : FIRN_FAIL(#condition))
