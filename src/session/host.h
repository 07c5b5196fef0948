#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "load/stage.h"
#include "session/result.h"

namespace firn::session {

// A result that may be larger than memory.
class KeptResult {
 public:
  virtual ~KeptResult() = default;

  virtual const std::vector<ResultColumn>& columns() const = 0;
  virtual size_t chunk_count() const = 0;  // at least one
  virtual std::vector<Row> ReadChunk(size_t index) const = 0;
};

// PUT or GET, resolved and authorised, for a remote client that moves the bytes itself.
struct FileTransfer {
  load::Stage stage;
  std::string local_path;  // on the client's machine
  int parallel = 1;

  bool upload = false;
  std::string folder;  // within the stage
  bool auto_compress = true;
  std::string source_compression;
  bool overwrite = false;

  std::vector<load::StagedFile> downloads;
};

// The server that a session runs in. It shows the session nothing of other users.
class Host {
 public:
  virtual ~Host() = default;

  // Null if it knows no such query. Throws if the query has no result.
  virtual std::shared_ptr<const KeptResult> FindResult(const std::string& query_id) = 0;

  // Whether the query was running. Throws if there is none.
  virtual bool CancelQuery(const std::string& query_id) = 0;
  // Spares the statement that asks. Returns how many were running.
  virtual int CancelQueriesOf(int64_t session) = 0;

  virtual void Offer(FileTransfer transfer) = 0;
};

}  // namespace firn::session
