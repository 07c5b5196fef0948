#include "store/store.h"

#include <fmt/core.h>

#include "engine/recovery.h"
#include "store/commit_mark.h"
#include "store/data_folder.h"
#include "store/journal.h"
#include "store/loaded_files.h"
#include "store/query_log.h"

namespace firn::store {
namespace {

// Recovery rewrites files, so it is first tried without that: a damaged folder stays as it is.
std::unique_ptr<engine::Engine> OpenEngine(const DataFolder& folder, const StoreOptions& options) {
  engine::LocalOptions local = {folder.database_file(), options.memory_limit_bytes, options.threads,
                                options.python};
  local.check_files = [files = local, path = folder.path()] {
    const auto inspected = engine::InspectLocalEngine(files);
    const Journal recovered(*inspected, path);
  };
  if (folder.HasLog()) {
    local.check_files();
  } else if (!std::filesystem::exists(local.file)) {
    CommitMark(folder.path()).RequireReachedBy(0);
    // The engine refuses a file whose making was cut short.
    folder.ReplaceDatabase([](const std::filesystem::path& draft) {
      engine::OpenLocalEngine({.file = draft, .threads = 1});
    });
  }
  return engine::OpenLocalEngine(local);
}

}  // namespace

Store::Store(const StoreOptions& options)
    : folder_(std::make_unique<DataFolder>(options.folder, options.scratch)),
      engine_(OpenEngine(*folder_, options)),
      journal_(std::make_unique<Journal>(*engine_, folder_->path())),
      query_log_(std::make_unique<QueryLog>(folder_->path())) {
  is_scratch_ = options.scratch;
  const std::optional<Instant> saved = journal_->saved_simulated_time();
  if (options.clock && !saved && Latest()->commit > 0 && !options.scratch) {
    throw Error(ErrorCode::kInvalidValue,
                fmt::format("{} runs on the real clock, and --clock could close its live periods; "
                            "add --scratch to work on a throwaway copy",
                            options.folder.string()));
  }
  clock_ = std::make_unique<Clock>(options.clock ? options.clock : saved);
  journal_->BeginWriting();
  JournalTable().CreateIfMissing(*engine_);
  LoadsTable().CreateIfMissing(*engine_);
  folder_->RemoveDraft();
  std::error_code ignored;
  std::filesystem::remove_all(WorkFolder(), ignored);
  RemoveOrphanedStages(*this);
}

// A last commit empties the tick log, and saves the time from which a simulated clock carries on.
Store::~Store() {
  try {
    if (clock_->simulated() || Latest()->ticks) {
      const auto connection = engine_->Connect();
      journal_->Commit(*connection, {*journal_->Begin(*connection), {}}, *clock_);
    }
    journal_->RemoveSpentTickLog();
  } catch (const Error&) {
    // The log stays, and the time of the last commit stands, which loses no data.
  }
}

const std::filesystem::path& Store::folder() const { return folder_->path(); }

SnapshotPtr Store::Latest() const { return journal_->Latest(); }

catalog::ObjectId Store::NewId() { return journal_->NewId(); }

int64_t Store::LogBytes() const { return folder_->LogBytes(); }

std::pair<int64_t, int64_t> Shrink(const StoreOptions& options) {
  const DataFolder folder(options.folder, options.scratch);
  const auto size = [&] {
    return static_cast<int64_t>(std::filesystem::file_size(folder.database_file()));
  };
  const int64_t before = size();
  folder.ReplaceDatabase([&](const std::filesystem::path& copy) {
    engine::OpenLocalEngine({folder.database_file(), options.memory_limit_bytes, options.threads})
        ->CopyTo(copy);
  });
  return {before, size()};
}

std::filesystem::path Store::StageFolder(catalog::ObjectId owner) const {
  return folder_->stages_folder() / std::to_string(owner);
}

std::filesystem::path Store::WorkFolder() const { return folder_->stages_folder() / "work"; }

}  // namespace firn::store
