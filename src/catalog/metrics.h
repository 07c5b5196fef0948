#pragma once

#include <string>
#include <vector>

// The data metric functions that are attached to a table or view. They are saved like the rest of
// object.h, and hold names, never ids or times, so that those of two catalogs can be compared.
namespace firn::catalog {

struct Expectation {
  std::string name;
  std::string condition;  // on VALUE, as written

  bool operator==(const Expectation&) const = default;
};

// A further table that a function reads.
struct MetricTable {
  std::vector<std::string> name;  // in full
  std::vector<std::string> columns;

  bool operator==(const MetricTable&) const = default;
};

// A function and its arguments, which tell the attachments of one object apart.
struct MetricCall {
  std::vector<std::string> function;  // in full
  std::vector<std::string> columns;
  std::vector<MetricTable> tables;

  bool operator==(const MetricCall&) const = default;
};

struct AttachedMetric {
  MetricCall call;
  std::string lambda;  // of ACCEPTED_VALUES
  std::string role;    // empty for the owner's
  std::vector<Expectation> expectations;
  bool suspended = false;

  bool operator==(const AttachedMetric&) const = default;
};

// As SQL spells it: DB.SCHEMA.F ON (A, TABLE(DB.SCHEMA.T(B))).
std::string ToString(const MetricCall& call);

}  // namespace firn::catalog
