#pragma once

#include <map>
#include <string>
#include <vector>

#include "catalog/catalog.h"

namespace firn::project {

struct Attribute {
  std::string json;
  bool is_sql = false;  // text in which white space and comments do not count
};

// By name in lower case. Those that are not set are left out.
using Attributes = std::map<std::string, Attribute>;

struct Description;
struct Item;

// Items in their order, such as a table's columns.
using Collection = std::vector<Item>;

// All that a definition decides of an object, and nothing that changes with its use.
struct Description {
  Attributes attributes;
  std::map<std::string, Collection> collections;
};

struct Item {
  std::string id;  // JSON
  Description description;
};

Description Describe(const catalog::Object& object, const catalog::Catalog& catalog);

}  // namespace firn::project
