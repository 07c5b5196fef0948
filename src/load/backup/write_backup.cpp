#include <fmt/core.h>

#include <optional>

#include "base/query_id.h"
#include "base/value_text.h"
#include "load/backup/backup.h"
#include "load/backup/manifest.h"
#include "load/io/draft_folder.h"
#include "load/stage.h"
#include "store/data_folder.h"
#include "store/query_log.h"
#include "store/transaction.h"

namespace firn::load {
namespace {

void CopyDatabase(store::Transaction& reading, const std::filesystem::path& file) {
  const auto engine = engine::OpenLocalEngine({.file = file});
  const auto target = engine->Connect();
  reading.channel().connection().CopyTablesTo(*target);
  if (const auto& ticks = reading.snapshot().ticks) ticks->AppendTo(*target);
}

}  // namespace

void WriteBackup(store::Channel& channel, const std::filesystem::path& folder) {
  store::Store& store = channel.store();
  const store::DataFolder copy(folder / kBackedUpData, false);
  const DraftFolder links(store.WorkFolder() / NewQueryId(store.clock().Now()));
  // At any other instant a file that COPY has purged, or unloaded from a stream, could be missing
  // together with its rows.
  std::optional<store::Transaction> reading;
  LinkStagedFiles(store, links.path(), [&] { reading.emplace(channel); });
  const Instant taken_on = store.clock().Now();
  store.query_log().CopyTo(copy.path());

  CopyDatabase(*reading, copy.database_file());
  reading.reset();
  for (const std::string& file : FilesUnder(links.path())) {
    channel.ThrowIfCancelled();
    WriteWholeFile(copy.stages_folder() / file, MappedFile::Open(links.path() / file, {}).bytes());
  }
  WriteManifest(folder, FormatValue(Type::TimestampLtz(3), taken_on, TimeZone::Named("UTC")));
}

}  // namespace firn::load
