#include <fmt/core.h>

#include "engine/trino/lowering.h"
#include "engine/trino/values.h"

namespace firn::engine::trino {
namespace {

// A place or length in a text, within what Trino's functions take.
std::string Count(const Site& site, size_t operand, int least = -Type::kMaxLength - 1) {
  return fmt::format("CAST(greatest(least({}, {}), {}) AS bigint)", site.args[operand],
                     Type::kMaxLength + 1, least);
}

// A start of 0 means 1.
std::string PartOfText(const Site& site) {
  return fmt::format("substr({0}, IF({1} = 0, 1, {1}), {2})", site.args[0], Count(site, 1),
                     Count(site, 2, 0));
}

std::string EndOfText(const Site& site) {
  return fmt::format("reverse(substr(reverse({}), 1, {}))", site.args[0], Count(site, 1, 0));
}

std::string Padded(const Site& site) {
  if (site.Constant(2).text().empty()) site.Refuse(" with empty padding");
  return fmt::format("{}({}, {}, {})", site.call.op, site.args[0], Count(site, 1, 0), site.args[2]);
}

std::string PlaceInText(const Site& site) {
  if (site.Constant(2) != Value(1)) site.Refuse(" with a start");
  return site.Fill("strpos({1}, {0})");
}

std::string SplitPart(const Site& site) {
  if (site.Constant(1).text().empty()) site.Refuse(" with an empty separator");
  return fmt::format(
      "IF({0} IS NULL OR {2} IS NULL, NULL, coalesce(element_at(split({0}, {1}), "
      "IF({2} = 0, 1, {2})), ''))",
      site.args[0], site.args[1], Count(site, 2));
}

std::string Md5(const Site& site) {
  return site.Fill(site.TypeOf(0).Is(TypeKind::kBinary) ? "lower(to_hex(md5({0})))"
                                                        : "lower(to_hex(md5(to_utf8({0}))))");
}

}  // namespace

Forms TextForms() {
  return {{"substring", PartOfText}, {"right", EndOfText},      {"lpad", Padded}, {"rpad", Padded},
          {"position", PlaceInText}, {"split_part", SplitPart}, {"md5", Md5}};
}

}  // namespace firn::engine::trino
