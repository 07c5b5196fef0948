#pragma once

#include <cstdint>

namespace firn::engine::duck {

// Lets a native function report a number that does not fit without failing, which would end the
// transaction. The statement passes it the id.
class OverflowFlag {
 public:
  OverflowFlag();
  OverflowFlag(const OverflowFlag&) = delete;
  OverflowFlag& operator=(const OverflowFlag&) = delete;
  ~OverflowFlag();

  int64_t id() const { return id_; }
  bool raised() const;

  // From any thread.
  static void Raise(int64_t id);

 private:
  int64_t id_;
};

}  // namespace firn::engine::duck
