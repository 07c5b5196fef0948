#include "project/changes/change_set.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/json/builder.h"
#include "base/json/json.h"
#include "base/text.h"
#include "project/changes/attributes.h"
#include "project/changes/grant_changes.h"
#include "sql/lexer.h"

namespace firn::project {
namespace {

using catalog::ObjectId;
using Details = std::vector<std::string>;

std::string AsDomain(std::string_view kind) {
  std::string domain = AsciiUpper(kind);
  std::ranges::replace(domain, ' ', '_');
  return domain;
}

bool IsSameAttribute(const Attribute& a, const Attribute& b) {
  return a.json == b.json ||
         (a.is_sql && sql::IsSameSql(json::ToText(a.json), json::ToText(b.json)));
}

void AddAttributeChanges(const Attributes& before, const Attributes& after, Details& details) {
  for (const auto& [name, value] : after) {
    const auto old = before.find(name);
    if (old != before.end() && IsSameAttribute(old->second, value)) continue;
    json::ObjectBuilder change;
    change.Add("kind", old == before.end() ? "set" : "changed")
        .Add("attribute_name", name)
        .AddJson("value", value.json);
    if (old != before.end()) change.AddJson("prev_value", old->second.json);
    details.push_back(change.Build());
  }
  for (const auto& [name, value] : before) {
    if (after.contains(name)) continue;
    details.push_back(json::ObjectBuilder()
                          .Add("kind", "unset")
                          .Add("attribute_name", name)
                          .AddJson("prev_value", value.json)
                          .Build());
  }
}

Details Differences(const Description& before, const Description& after);

Details ItemChanges(const Collection& before, const Collection& after) {
  std::map<std::string_view, const Description*> unmatched;
  for (const Item& item : before) unmatched[item.id] = &item.description;
  Details changes;
  for (const Item& item : after) {
    const auto old = unmatched.extract(item.id);
    const Details details = Differences(old ? *old.mapped() : Description(), item.description);
    if (old && details.empty()) continue;
    changes.push_back(json::ObjectBuilder()
                          .Add("kind", old ? "modified" : "added")
                          .AddJson("item_id", item.id)
                          .AddJson("changes", json::ArrayOf(details))
                          .Build());
  }
  for (const Item& item : before) {
    if (!unmatched.contains(item.id)) continue;
    changes.push_back(
        json::ObjectBuilder().Add("kind", "removed").AddJson("item_id", item.id).Build());
  }
  return changes;
}

const Collection& CollectionOf(const Description& description, const std::string& name) {
  static const Collection kNone;
  const auto found = description.collections.find(name);
  return found != description.collections.end() ? found->second : kNone;
}

Details Differences(const Description& before, const Description& after) {
  Details details;
  AddAttributeChanges(before.attributes, after.attributes, details);
  std::set<std::string> names;
  for (const Description* side : {&before, &after}) {
    for (const auto& [name, items] : side->collections) names.insert(name);
  }
  for (const std::string& name : names) {
    const Details changes = ItemChanges(CollectionOf(before, name), CollectionOf(after, name));
    if (changes.empty()) continue;
    json::ObjectBuilder collection;
    collection.Add("kind", "collection")
        .Add("collection_name", name)
        .AddJson("changes", json::ArrayOf(changes));
    if (name == "columns") collection.Add("id_label", "name");
    details.push_back(collection.Build());
  }
  return details;
}

}  // namespace

ChangeSet ChangesBetween(const catalog::Catalog& before, const catalog::Catalog& after,
                         const std::vector<ObjectId>& objects, const std::string& creator) {
  const std::map<ObjectId, GrantChanges> grants = GrantChangesBetween(before, after, creator);
  std::vector<ObjectId> ids = objects;
  for (const auto& [grantee, change] : grants) ids.push_back(grantee);
  ChangeSet changes;
  std::set<ObjectId> seen;
  for (const ObjectId id : ids) {
    const bool existed = before.IsLive(id);
    if (!seen.insert(id).second) continue;
    if (!after.IsLive(id)) {
      if (existed) changes.push_back({Change::Type::kDrop, id});
      continue;
    }
    Description was = existed ? Describe(before.Get(id), before) : Description();
    Description is = Describe(after.Get(id), after);
    if (const auto change = grants.find(id); change != grants.end()) {
      was.collections["grants"] = change->second.before;
      is.collections["grants"] = change->second.after;
    }
    Details details = Differences(was, is);
    if (existed && details.empty()) continue;
    changes.push_back(
        {existed ? Change::Type::kAlter : Change::Type::kCreate, id, std::move(details)});
  }
  return changes;
}

std::string DomainOf(const catalog::Object& object) { return AsDomain(object.kind_name()); }

std::string QualifiedKeyOf(const catalog::Object& object, const catalog::Catalog& catalog) {
  return catalog.QualifiedName(object) + object.key().substr(object.name.size());
}

std::pair<std::string, std::string> SecurableOf(const catalog::Grant& grant,
                                                const catalog::Catalog& catalog) {
  const catalog::Object* on = catalog.Find(grant.on);
  const std::string name = on != nullptr ? QualifiedKeyOf(*on, catalog) : catalog::kAccountName;
  if (grant.kind.empty()) return {on != nullptr ? DomainOf(*on) : "ACCOUNT", name};
  return {AsDomain(grant.kind), name + ".<" + AsDomain(grant.kind) + ">"};
}

std::string ObjectIdJson(const catalog::Object& object, const catalog::Catalog& catalog) {
  json::ObjectBuilder id;
  id.Add("domain", DomainOf(object))
      .Add("name", object.key())
      .Add("fqn", QualifiedKeyOf(object, catalog));
  for (ObjectId at = object.parent; at != catalog::kAccount; at = catalog.Get(at).parent)
    id.Add(std::string(catalog.Get(at).kind_name()), catalog.Get(at).name);
  return id.Build();
}

std::string ChangeSetJson(const ChangeSet& changes, const catalog::Catalog& after) {
  constexpr std::array kTypes = {"CREATE", "ALTER", "DROP"};
  std::vector<std::string> entries;
  for (const Change& change : changes) {
    entries.push_back(json::ObjectBuilder()
                          .Add("type", kTypes.at(static_cast<size_t>(change.type)))
                          .AddJson("object_id", ObjectIdJson(after.Get(change.object), after))
                          .AddJson("changes", json::ArrayOf(change.details))
                          .Build());
  }
  return json::ArrayOf(entries);
}

}  // namespace firn::project
