#include "refresh/graph.h"

#include <algorithm>
#include <functional>
#include <set>

#include "plan/dependencies.h"

namespace firn::refresh {
namespace {

// All that can be reached from `starts`, each after what it leads to.
Ids PostOrder(const Ids& starts, const std::function<Ids(ObjectId)>& next) {
  Ids order;
  std::set<ObjectId> seen;
  const std::function<void(ObjectId)> visit = [&](ObjectId id) {
    if (!seen.insert(id).second) return;
    for (const ObjectId following : next(id)) visit(following);
    order.push_back(id);
  };
  for (const ObjectId id : starts) visit(id);
  return order;
}

}  // namespace

const Ids& Graph::DynamicTables() const {
  const std::lock_guard lock(mutex_);
  if (!dynamic_tables_) {
    Ids all;
    for (const catalog::Object* object : catalog_.DynamicTables()) {
      if (catalog_.IsLive(object->id)) all.push_back(object->id);
    }
    dynamic_tables_ = PostOrder(all, [this](ObjectId id) { return Upstreams(id); });
  }
  return *dynamic_tables_;
}

const Graph::Uses& Graph::UsesOf(ObjectId relation) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = uses_.try_emplace(relation);
  Uses& uses = entry->second;
  if (!is_new) return uses;
  const plan::Dependencies found = plan::DependenciesOf(catalog_.Get(relation), catalog_);
  for (const catalog::Object* input : found.relations) uses.inputs.push_back(input->id);
  for (const catalog::Object* input : found.relations_of_functions) {
    if (std::ranges::count(uses.inputs, input->id) == 0) uses.inputs.push_back(input->id);
  }
  for (const catalog::Object* function : found.functions) uses.functions.push_back(function->id);
  for (const catalog::Object* input : found.coupled_relations)
    uses.coupled_inputs.push_back(input->id);
  return uses;
}

const Ids& Graph::Inputs(ObjectId relation) const { return UsesOf(relation).inputs; }

const Ids& Graph::Sources(ObjectId relation) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = sources_.try_emplace(relation);
  if (!is_new) return entry->second;
  const auto is_view = [this](ObjectId id) {
    return catalog_.Get(id).As<catalog::View>() != nullptr;
  };
  entry->second =
      PostOrder(Inputs(relation), [&](ObjectId id) { return is_view(id) ? Inputs(id) : Ids(); });
  std::erase_if(entry->second,
                [this](ObjectId id) { return catalog_.Get(id).As<catalog::Table>() == nullptr; });
  return entry->second;
}

Ids Graph::Upstreams(ObjectId relation) const {
  Ids upstreams = Sources(relation);
  std::erase_if(upstreams, [this](ObjectId id) { return catalog_.Get(id).dynamic() == nullptr; });
  return upstreams;
}

const Ids& Graph::Readers(ObjectId table) const {
  const std::lock_guard lock(mutex_);
  if (!readers_) {
    readers_.emplace();
    for (const ObjectId reader : DynamicTables()) {
      for (const ObjectId source : Sources(reader)) (*readers_)[source].push_back(reader);
    }
  }
  return (*readers_)[table];
}

bool Graph::IsBehindBoundary(ObjectId relation, ObjectId input) const {
  const Uses& uses = UsesOf(relation);
  return std::ranges::count(uses.inputs, input) > std::ranges::count(uses.coupled_inputs, input);
}

const Ids& Graph::CoupledUpstreams(ObjectId relation) const {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = coupled_upstreams_.try_emplace(relation);
  if (!is_new || Upstreams(relation).empty()) return entry->second;
  entry->second = PostOrder(UsesOf(relation).coupled_inputs, [&](ObjectId id) {
    return catalog_.Get(id).As<catalog::Table>() == nullptr ? UsesOf(id).coupled_inputs : Ids();
  });
  std::erase_if(entry->second,
                [this](ObjectId id) { return catalog_.Get(id).dynamic() == nullptr; });
  return entry->second;
}

Ids Graph::Prerequisites(ObjectId table) const {
  const auto disabled = [this](ObjectId id) { return !catalog_.Get(id).dynamic()->scheduled(); };
  if (disabled(table)) return {};
  Ids upstreams = CoupledUpstreams(table);
  std::erase_if(upstreams, disabled);
  return upstreams;
}

Ids Graph::WithPrerequisites(const Ids& tables) const {
  const Ids members = PostOrder(tables, [this](ObjectId id) { return Prerequisites(id); });
  // Two named tables may still read one another across a cut.
  const std::set<ObjectId> included(members.begin(), members.end());
  return PostOrder(members, [&](ObjectId id) {
    Ids upstreams = Upstreams(id);
    std::erase_if(upstreams, [&](ObjectId upstream) { return !included.contains(upstream); });
    return upstreams;
  });
}

Ids Graph::Lineage(const Ids& relations) const {
  return PostOrder(relations, [this](ObjectId id) { return Inputs(id); });
}

Ids Graph::Definitions(ObjectId relation) const {
  const Ids lineage = Lineage({relation});
  Ids all = lineage;
  for (const ObjectId id : lineage)
    std::ranges::copy(UsesOf(id).functions, std::back_inserter(all));
  return all;
}

Ids Graph::Connected(const Ids& tables) const {
  return PostOrder(tables, [this](ObjectId id) {
    Ids neighbours = Upstreams(id);
    std::ranges::copy(Readers(id), std::back_inserter(neighbours));
    return neighbours;
  });
}

}  // namespace firn::refresh
