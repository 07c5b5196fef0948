#pragma once

#include <cstdint>
#include <memory>
#include <random>
#include <utility>

namespace firn {

// An ordered map whose copies share their entries, so that copying it and changing a few is cheap
// however large it is. Copies are independent: a const one may be read from any thread. A pointer
// to a value lives until its key is set or erased.
//
// It is a treap whose nodes never change: an edit copies the path that leads to its key.
template <typename Key, typename Mapped>
class SharedMap {
 public:
  const Mapped* Find(const Key& key) const {
    for (const Node* node = root_.get(); node != nullptr;) {
      const auto order = key <=> node->entry->first;
      if (order == 0) return &node->entry->second;
      node = (order < 0 ? node->left : node->right).get();
    }
    return nullptr;
  }

  void Set(const Key& key, Mapped value) {
    thread_local std::minstd_rand random(std::random_device{}());
    const Tree leaf = Share({std::make_shared<const Entry>(key, std::move(value)), random()});
    root_ = Join(Join(Before(root_, key), leaf), After(root_, key));
  }

  void Erase(const Key& key) { root_ = Join(Before(root_, key), After(root_, key)); }

  // These two go in the order of the keys.
  template <typename Visit>
  void ForEach(const Visit& visit) const {
    Walk(root_.get(), nullptr, nullptr, visit);
  }
  // From `first` up to, but without, `end`.
  template <typename Visit>
  void ForEachBetween(const Key& first, const Key& end, const Visit& visit) const {
    Walk(root_.get(), &first, &end, visit);
  }

 private:
  using Entry = std::pair<Key, Mapped>;
  struct Node;
  using Tree = std::shared_ptr<const Node>;
  struct Node {
    std::shared_ptr<const Entry> entry;
    uint64_t rank = 0;  // random, and no lower than those of its children
    Tree left;
    Tree right;
  };

  static Tree Share(Node node) { return std::make_shared<const Node>(std::move(node)); }

  static Tree With(const Tree& tree, Tree left, Tree right) {
    if (left == tree->left && right == tree->right) return tree;
    return Share({tree->entry, tree->rank, std::move(left), std::move(right)});
  }

  static Tree Before(const Tree& tree, const Key& key) {
    if (!tree) return tree;
    return tree->entry->first < key ? With(tree, tree->left, Before(tree->right, key))
                                    : Before(tree->left, key);
  }

  static Tree After(const Tree& tree, const Key& key) {
    if (!tree) return tree;
    return key < tree->entry->first ? With(tree, After(tree->left, key), tree->right)
                                    : After(tree->right, key);
  }

  // All keys of `low` are less than those of `high`.
  static Tree Join(const Tree& low, const Tree& high) {
    if (!low || !high) return low ? low : high;
    return low->rank > high->rank ? With(low, low->left, Join(low->right, high))
                                  : With(high, Join(low, high->left), high->right);
  }

  template <typename Visit>
  static void Walk(const Node* node, const Key* first, const Key* end, const Visit& visit) {
    if (node == nullptr) return;
    const auto& [key, value] = *node->entry;
    const bool is_early = first != nullptr && key < *first;
    const bool is_late = end != nullptr && !(key < *end);
    if (!is_early) Walk(node->left.get(), first, end, visit);
    if (!is_early && !is_late) visit(key, value);
    if (!is_late) Walk(node->right.get(), first, end, visit);
  }

  Tree root_;
};

}  // namespace firn
