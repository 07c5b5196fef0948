#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

#include "project/jinja/budget.h"
#include "project/jinja/rendered_file.h"
#include "project/jinja/variable.h"

// Python's values, as far as templates can reach them. All of this needs a live Budget.
namespace firn::project::jinja {

using Integer = Variable::Integer;

class Value;
class Object;
struct Sequence;
class Dictionary;
using Values = std::vector<Value>;

struct Undefined {
  std::string cause;
  std::string variable;  // if it is a variable that is missing
  bool strict = true;    // false for `x if false`, which acts as empty
};

struct Text {
  std::string bytes;
  std::vector<RenderedFile::Piece> pieces;  // for the output of a macro or a block
};

enum class SequenceKind {
  kList,
  kTuple,
  kGroup,  // a tuple from groupby
  kRange,
  kView,      // of a dictionary
  kIterator,  // from map, select and the like: always true, and read only once
};

class Value {
 public:
  // None. Were it constexpr, GCC 12 would leave `const Value v = false ? f() : Value()` unset.
  Value() noexcept {}
  template <std::same_as<bool> Boolean>
  Value(Boolean value) : data_(value) {}
  Value(Integer value) : data_(value) {}
  Value(int value) : data_(Integer{value}) {}
  Value(size_t value) : data_(Integer{value}) {}
  Value(double value) : data_(value) {}
  Value(std::string text) : Value(Text{std::move(text)}) {}
  Value(std::string_view text) : Value(std::string(text)) {}
  Value(const char* text) : Value(std::string(text)) {}
  explicit Value(Text text);
  explicit Value(Undefined undefined);
  explicit Value(Values items, SequenceKind kind = SequenceKind::kList);
  explicit Value(Dictionary dictionary);
  explicit Value(std::shared_ptr<Object> object) : data_(std::move(object)) {}

  static Value Given(const Variable& variable);

  // Each of these is null unless the value is of that type.
  const bool* boolean() const { return std::get_if<bool>(&data_); }
  const Integer* integer() const { return std::get_if<Integer>(&data_); }
  const double* real() const { return std::get_if<double>(&data_); }
  const Undefined* undefined() const { return Pointer<const Undefined>(); }
  const Text* text() const { return Pointer<const Text>(); }
  Sequence* sequence() const { return Pointer<Sequence>(); }
  Dictionary* dictionary() const { return Pointer<Dictionary>(); }
  Object* object() const { return Pointer<Object>(); }

  bool is_none() const { return data_.index() == 0; }
  bool is_whole() const { return boolean() != nullptr || integer() != nullptr; }
  bool is_number() const { return is_whole() || real() != nullptr; }
  bool is_list() const;
  bool is_tuple() const;
  bool is_iterator() const;
  // A list, a tuple or a range.
  bool is_indexed() const;

  // These throw for a value of another type.
  Integer AsInteger() const;
  double AsReal() const;
  const std::string& AsString() const;
  // An integer, brought within a range that is beyond any size.
  int64_t AsIndex() const;

  std::string TypeName() const;
  int Depth() const;
  bool IsSameAs(const Value& other) const { return data_ == other.data_; }
  // Comes before any change to a list or a dictionary.
  void WillChange() const;

  void CheckDefined() const;
  // "expected <wanted>, not <type>", or the fault of being undefined.
  [[noreturn]] void FailToBe(std::string_view wanted) const;

 private:
  template <typename Type>
  Type* Pointer() const {
    const auto* held = std::get_if<std::shared_ptr<Type>>(&data_);
    return held != nullptr ? held->get() : nullptr;
  }

  std::variant<std::monostate, bool, Integer, double, std::shared_ptr<const Undefined>,
               std::shared_ptr<const Text>, std::shared_ptr<Sequence>, std::shared_ptr<Dictionary>,
               std::shared_ptr<Object>>
      data_;
};

struct Sequence : Holder {
  void DropContents() override { items.clear(); }

  Values items;
  SequenceKind kind = SequenceKind::kList;
};

// Keeps its entries in the order of their arrival.
class Dictionary : public Holder {
 public:
  using Entries = std::vector<std::pair<Value, Value>>;

  const Entries& entries() const { return entries_; }
  const Value* Find(const Value& key) const;
  // Says whether the key is new.
  bool Set(const Value& key, Value value);
  void Erase(const Value& key);
  void DropContents() override;

 private:
  Entries entries_;
  std::unordered_map<std::string, size_t> places_;
};

struct Arguments {
  Values positional;
  std::vector<std::pair<std::string, Value>> keywords;
};

// A macro, a function, a namespace, `loop` and the like.
class Object : public Holder {
 public:
  virtual std::string TypeName() const = 0;
  virtual std::optional<Value> Attribute(std::string_view /*name*/) { return std::nullopt; }
  virtual void SetAttribute(const std::string& name, const Value& value);
  virtual bool IsCallable() const { return false; }
  virtual Value Invoke(Arguments arguments);
  virtual Value InvokeMethod(std::string_view name, Arguments arguments);
};

// An object that lives until the end of the file that is being rendered.
template <typename Type, typename... Parts>
Value MakeObject(Parts&&... parts) {
  std::shared_ptr<Object> object = std::make_shared<Type>(std::forward<Parts>(parts)...);
  Budget::Spend(4);
  Budget::Track(object);
  return Value(std::move(object));
}

Value Invoke(const Value& function, Arguments arguments);

bool IsTrue(const Value& value);
bool Equal(const Value& left, const Value& right);
bool Less(const Value& left, const Value& right);
size_t Length(const Value& value);
// What a loop over the value sees. It uses up an iterator.
Values Items(const Value& value);
// The (key, value) tuples of a dictionary.
Values Pairs(const Value& dictionary);

}  // namespace firn::project::jinja
