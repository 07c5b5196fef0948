#include "plan/functions/functions.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "plan/build.h"
#include "plan/functions/families.h"

namespace firn::plan {
namespace {

void CheckArgumentCount(const Function& function, const CallSite& site) {
  const auto count = static_cast<int>(site.args.size());
  const bool too_few = count < function.min_args;
  if (!too_few && (function.max_args == kAnyNumber || count <= function.max_args)) return;
  throw Error(ErrorCode::kArgumentCount,
              fmt::format("{} arguments for function {}{}: expected {}, got {}",
                          too_few ? "Not enough" : "Too many", site.name, function.signature,
                          too_few ? function.min_args : function.max_args, count));
}

}  // namespace

const std::vector<Family>& AllFamilies() {
  static const std::vector<Family> families = {
      {"Comparison and logic", PredicateFunctions()},
      {"Arithmetic", ArithmeticFunctions()},
      {"Conditional", ConditionalFunctions()},
      {"Numbers", NumberFunctions()},
      {"Strings", StringFunctions()},
      {"Regular expressions", RegexFunctions()},
      {"Hashes and encodings", HashFunctions()},
      {"Conversion", ConversionFunctions()},
      {"Dates and times", DateFunctions()},
      {"Semi-structured data", SemiStructuredFunctions()},
      {"Arrays", ArrayFunctions()},
      {"Arrays and lambdas", HigherOrderFunctions()},
      {"Data generation", GeneratorFunctions()},
      {"Aggregates", AggregateFunctions()},
      {"Window functions", WindowFunctions()},
  };
  return families;
}

const std::vector<Function>& AllFunctions() {
  static const Functions functions = [] {
    Functions all;
    for (const Family& family : AllFamilies()) all = Concat(std::move(all), family.functions);
    return all;
  }();
  return functions;
}

const Function* FindFunction(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const Function*> index;
    for (const Function& function : AllFunctions()) {
      for (const std::string_view synonym : function.names) {
        FIRN_CHECK(index.emplace(synonym, &function).second);
      }
    }
    return index;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

bool IsUnsupportedFunction(std::string_view name) {
  constexpr auto kPrefixes = std::to_array<std::string_view>(
      {"AI_", "APPROX", "BITMAP_", "DATASKETCHES_", "DECOMPRESS_", "DECRYPT", "ENCRYPT", "FL_",
       "H3_", "HLL_", "INTERPOLATE_", "MAP_", "MINHASH", "ST_", "SYSTEM$", "TO_GEO", "TRY_DECRYPT",
       "TRY_TO_GEO", "VECTOR_"});
  constexpr auto kNames = std::to_array<std::string_view>(
      {"CHECK_XML", "COLLATE", "COLLATION", "COMPRESS", "CURRENT_CLIENT", "CURRENT_IP_ADDRESS",
       "CURRENT_STATEMENT", "CURRENT_TRANSACTION", "PARSE_IP", "PARSE_XML", "SEARCH", "SEARCH_IP",
       "SYS_CONNECT_BY_PATH", "TO_DECFLOAT", "TO_UUID", "TO_XML", "XMLGET"});
  return std::ranges::count(kNames, name) > 0 ||
         std::ranges::any_of(kPrefixes, [&](auto prefix) { return name.starts_with(prefix); });
}

ExprPtr BindCall(const Function& function, const CallSite& site) {
  try {
    CheckArgumentCount(function, site);
    return function.lower(site);
  } catch (const Error& error) {
    throw error.At(site.position);
  }
}

ExprPtr BindCall(std::string_view name, Exprs args, const Conventions& conventions,
                 Position position) {
  const Function* function = FindFunction(name);
  FIRN_CHECK(function != nullptr);
  return BindCall(*function, {std::string(name), std::move(args), position, conventions});
}

}  // namespace firn::plan
