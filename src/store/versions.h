#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "store/transaction.h"

// When the versions of a table were made, as far back as the journal remembers.
namespace firn::store {

struct CommitStamp {
  int64_t number = 0;
  Instant time = 0;
};

// A commit, and the version that a table had after it.
struct StampedVersion {
  CommitStamp commit;
  Version version = 0;
};

// Oldest first; none if the statement changed nothing.
std::vector<CommitStamp> CommitsOf(const std::string& statement_id, Transaction& transaction);

// These are empty if the table did not exist yet, or if that version has been cleaned up.
std::optional<Version> VersionAtTime(TableId table, Instant time, Transaction& transaction);
std::optional<Version> VersionAtCommit(TableId table, int64_t commit, Transaction& transaction);

// When the current version was committed.
Instant TimeOfHead(TableId table, Transaction& transaction);

// Oldest first. Commits that only rearranged the table repeat a version.
std::vector<StampedVersion> VersionsUpTo(TableId table, Instant time, Transaction& transaction);

// A version, and the first instant that it describes: when it was committed or, for a refresh, just
// after the data timestamp of the one before.
struct DatedMark {
  Mark mark;
  Instant since = 0;
};

// The versions that are kept after `version`, oldest first.
std::vector<DatedMark> VersionsAfter(TableId table, Version version, Transaction& transaction);

// When each object was last created or altered.
std::map<catalog::ObjectId, Instant> TimesOfDefinitions(Transaction& transaction);

// The journal remembers definitions for this long after they were changed.
constexpr Duration kCatalogMemory = 15 * kDay;

struct PastCatalog {
  catalog::Catalog catalog;
  std::optional<Instant> changed_on;  // the first time after that
};

PastCatalog CatalogAt(Instant time, Transaction& transaction);

}  // namespace firn::store
