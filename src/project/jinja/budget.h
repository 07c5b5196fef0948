#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace firn::project::jinja {

constexpr size_t kMaxSteps = 10'000'000;
constexpr size_t kMaxOutputBytes = size_t{64} << 20;
constexpr size_t kMaxRange = 100'000;
constexpr int kMaxCallDepth = 200;
constexpr int kMaxNesting = 100;

// A template's mistake, without its place, which the interpreter adds.
struct Fault : std::runtime_error {
  explicit Fault(const std::string& cause, std::string unknown = {})
      : std::runtime_error(cause), unknown_variable(std::move(unknown)) {}

  std::string unknown_variable;
};

// A value that holds others.
struct Holder {
  virtual ~Holder() = default;
  virtual void DropContents() {}

  int depth = 1;
  bool given = false;  // part of a variable that the project supplied
  bool tracked = false;
};

// Bounds the time and memory of the rendering that this thread does while the object lives.
class Budget {
 public:
  Budget();
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;
  ~Budget();

  static void Spend(size_t steps = 1);
  // For reading or making text of that size, which must not pass the limit on output.
  static void SpendOnText(size_t bytes);

  // A holder that changes can come to hold itself, or a chain too long to destroy by recursion.
  // So it is kept until Sweep empties it.
  static void Track(const std::shared_ptr<Holder>& holder);
  // Says whether a given value was among them.
  bool Sweep();

 private:
  friend class Descent;

  size_t steps_ = 0;
  int descent_ = 0;
  std::vector<std::shared_ptr<Holder>> tracked_;
};

// One level of a recursion into a value.
class Descent {
 public:
  Descent();
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;
  ~Descent();
};

void CheckNesting(int depth);
void CheckTextSize(size_t bytes);

}  // namespace firn::project::jinja
