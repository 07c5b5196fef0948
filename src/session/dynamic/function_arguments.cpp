#include "session/dynamic/function_arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "base/json/json.h"
#include "base/suggestion.h"
#include "base/text.h"
#include "plan/build.h"
#include "plan/functions/conversion.h"
#include "refresh/pipelines.h"
#include "sql/parse.h"

namespace firn::session {
namespace {

constexpr int64_t kDefaultLimit = 100;
constexpr int64_t kLargestLimit = 10'000;

bool HasName(const catalog::Object& table, const catalog::Name& name, bool exact,
             const catalog::Catalog& catalog) {
  const catalog::SearchPath path = catalog.PathOf(table);
  const catalog::Name full = {path.database, path.schema, table.name};
  return name.size() <= full.size() && std::equal(name.rbegin(), name.rend(), full.rbegin(),
                                                  [&](const std::string& a, const std::string& b) {
                                                    return exact ? a == b
                                                                 : EqualsIgnoringCase(a, b);
                                                  });
}

}  // namespace

FunctionArguments::FunctionArguments(const plan::ConstantArguments& arguments,
                                     const std::vector<std::string>& accepted,
                                     StatementContext& context)
    : arguments_(arguments), context_(context) {
  if (!arguments.positional.empty()) {
    throw Error(ErrorCode::kArgumentType,
                "this function takes named arguments: " + JoinText(accepted, ", "),
                arguments.position);
  }
  for (const auto& [name, value] : arguments.named) {
    if (std::ranges::count(accepted, name) > 0) continue;
    throw Error(ErrorCode::kArgumentType,
                fmt::format("unknown argument {}{}", name, DidYouMean(name, accepted)),
                arguments.position);
  }
}

Value FunctionArguments::Get(const std::string& name, Type type) const {
  const auto found = arguments_.named.find(name);
  if (found == arguments_.named.end()) return {};
  if (found->second.type.kind == type.kind && !type.Is(TypeKind::kNumber))
    return found->second.value;
  return context_.environment().Evaluate(
      plan::Cast(plan::Constant(found->second.type, found->second.value), type,
                 plan::CastMode::kImplicit, context_.time_zone(), arguments_.position));
}

std::optional<std::string> FunctionArguments::Text(const std::string& name) const {
  const Value value = Get(name, Type::Varchar());
  return value.is_null() ? std::nullopt : std::optional(value.text());
}

std::string FunctionArguments::RequiredText(const std::string& name) const {
  if (std::optional<std::string> text = Text(name)) return *std::move(text);
  throw Error(ErrorCode::kArgumentCount, "this function needs the argument " + name,
              arguments_.position);
}

std::vector<std::string> FunctionArguments::Texts(const std::string& name) const {
  const auto found = arguments_.named.find(name);
  std::vector<std::string> texts;
  if (found == arguments_.named.end() || found->second.value.is_null()) return texts;
  if (!found->second.type.Is(TypeKind::kArray)) return {Text(name).value_or("")};
  for (const std::string_view item : json::ElementsOf(found->second.value.text())) {
    texts.push_back(json::ToText(item));
  }
  return texts;
}

std::optional<bool> FunctionArguments::Boolean(const std::string& name) const {
  const Value value = Get(name, Type::Boolean());
  return value.is_null() ? std::nullopt : std::optional(value.boolean());
}

std::optional<int64_t> FunctionArguments::Count(const std::string& name) const {
  const Value value = Get(name, Type::Number(18));
  if (value.is_null()) return std::nullopt;
  if (value.integer() > 0) return value.int64();
  throw Error(ErrorCode::kInvalidValue, name + " must be positive", arguments_.position);
}

std::optional<Instant> FunctionArguments::Time(const std::string& name) const {
  const Value value = Get(name, Type::TimestampLtz());
  if (value.is_null()) return std::nullopt;
  using Limits = std::numeric_limits<Instant>;
  return static_cast<Instant>(std::clamp<Int128>(value.integer(), Limits::min(), Limits::max()));
}

std::vector<const catalog::Object*> FunctionArguments::Tables() const {
  const catalog::Catalog& catalog = context_.catalog();
  const std::optional<std::string> written = Text("NAME");
  const catalog::Name name = written ? sql::ParseName(*written) : catalog::Name();
  const bool exact = written && written->find('"') != std::string::npos;
  const std::string prefix = AsciiUpper(Text("NAME_PREFIX").value_or(""));
  const auto graph = context_.pipelines().GraphOf(catalog);
  const catalog::Access access = context_.access();
  std::vector<const catalog::Object*> tables;
  for (const catalog::ObjectId id : graph->DynamicTables()) {
    const catalog::Object& table = catalog.Get(id);
    if (HasName(table, name, exact, catalog) &&
        access.Allows(catalog::privilege::kMonitor, table) &&
        AsciiUpper(catalog.QualifiedName(table)).starts_with(prefix)) {
      tables.push_back(&table);
    }
  }
  return tables;
}

plan::PlanPtr FunctionArguments::Limit(const plan::PlanPtr& rows, plan::SortKeys order) const {
  const Value limit = Get("RESULT_LIMIT", Type::Number());
  if (limit.is_null()) return plan::MakeSort(rows, {std::move(order), kDefaultLimit, 0, true});
  if (limit.integer() < 1 || limit.integer() > kLargestLimit) {
    throw Error(ErrorCode::kInvalidValue,
                fmt::format("RESULT_LIMIT must be from 1 to {}", kLargestLimit),
                arguments_.position);
  }
  return plan::MakeSort(rows, {std::move(order), limit.int64()});
}

}  // namespace firn::session
