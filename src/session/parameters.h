#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/conventions.h"

namespace firn::sql {
struct Identifier;
struct Option;
}  // namespace firn::sql

namespace firn::session {

// The values that ALTER SESSION sets.
class Parameters {
 public:
  struct Setting {
    std::string_view name;
    std::string_view type;  // BOOLEAN, NUMBER or STRING
    std::string_view default_value;
    std::string value;
    bool is_set = false;
  };

  // These throw for an unknown name, a bad value, or a value that Firn would not honour.
  void Set(const sql::Option& option);
  void Unset(const sql::Identifier& name);

  std::vector<Setting> All() const;  // by name
  // Those that Conventions reads, unless they have their default.
  Conventions::Parameters Conventional() const;
  Conventions conventions() const;
  bool IsOn(std::string_view name) const;
  int64_t Number(std::string_view name) const;
  std::string time_zone() const;
  bool autocommit() const;

  std::string ValueOf(std::string_view name) const;

  static bool Exists(std::string_view name);
  // Gives `name` the value that it has in `other`, or has there by default.
  void CopyFrom(const Parameters& other, const std::string& name);

 private:
  std::map<std::string, std::string, std::less<>> values_;
};

}  // namespace firn::session
