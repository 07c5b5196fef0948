#include "store/query_log.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/json/builder.h"
#include "base/json/json.h"
#include "base/overloaded.h"
#include "base/utf8.h"

namespace firn::store {
namespace {

// A line is an array of these. New ones go at the end.
template <typename Record, typename Action>
void ForEachQueryField(Record& r, const Action& action) {
  const auto each = [&](auto&... fields) { (action(fields), ...); };
  each(r.id, r.text, r.type, r.session, r.user_id, r.user, r.role, r.warehouse_id, r.warehouse,
       r.database, r.schema, r.tag, r.started, r.ended, r.error_code, r.error_message, r.rows);
}

// The line feed comes first, so that it also ends a line that a crash has cut short.
std::string QueryLine(const QueryRecord& record) {
  std::vector<std::string> cells;
  ForEachQueryField(
      record, Overloaded{[&](const std::string& text) { cells.push_back(json::FromText(text)); },
                         [&](std::optional<int64_t> number) {
                           cells.emplace_back(number ? std::to_string(*number) : "null");
                         }});
  return "\n" + json::ArrayOf(cells);
}

std::optional<QueryRecord> ParseQueryLine(std::string_view line) {
  const std::optional<std::string> parsed =
      IsValidUtf8(line) ? json::Parse(line).json : std::nullopt;
  if (!parsed) return std::nullopt;
  const json::Elements cells = json::ElementsOf(*parsed);
  size_t next = 0;
  const auto take = [&] { return next < cells.size() ? cells[next++] : json::kNull; };
  const auto number = [&]() -> std::optional<int64_t> {
    const std::string_view cell = take();
    int64_t value = 0;
    if (std::from_chars(cell.begin(), cell.end(), value).ec != std::errc()) return std::nullopt;
    return value;
  };
  QueryRecord record;
  ForEachQueryField(record, Overloaded{[&](std::string& text) { text = json::ToText(take()); },
                                       [&](int64_t& value) { value = number().value_or(0); },
                                       [&](std::optional<int64_t>& value) { value = number(); }});
  return record.ended ? std::optional(std::move(record)) : std::nullopt;
}

// As much of a file as there was when it was opened.
class OpenedLogFile {
 public:
  explicit OpenedLogFile(const std::filesystem::path& path)
      : file_(path, std::ios::binary | std::ios::ate),
        size_(std::max<std::streamoff>(file_.tellg(), 0)) {}

  // False if `visit` has had enough.
  bool ReadBackwards(const std::function<bool(const QueryRecord&)>& visit) {
    std::string bytes(size_, '\0');
    file_.seekg(0).read(bytes.data(), size_);
    std::string_view rest = bytes;
    for (size_t start = 0; (start = rest.rfind('\n')) != std::string_view::npos;) {
      const std::optional<QueryRecord> record = ParseQueryLine(rest.substr(start + 1));
      if (record && !visit(*record)) return false;
      rest = rest.substr(0, start);
    }
    return true;
  }

 private:
  std::ifstream file_;
  std::streamoff size_;
};

}  // namespace

QueryLog::QueryLog(const std::filesystem::path& folder, int64_t file_bytes)
    : newer_(folder / "firn.queries"),
      older_(folder / "firn.queries.old"),
      file_bytes_(file_bytes) {}

QueryLog::~QueryLog() {
  if (descriptor_ >= 0) close(descriptor_);
}

void QueryLog::Begin(const QueryRecord& record) {
  const std::lock_guard lock(mutex_);
  running_[record.id] = record;
}

void QueryLog::End(const QueryRecord& record) {
  const std::string line = QueryLine(record);
  const std::lock_guard lock(mutex_);
  running_.erase(record.id);
  Append(line);
}

void QueryLog::Append(const std::string& line) {
  if (descriptor_ < 0) {
    descriptor_ = open(newer_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (descriptor_ < 0) return;
    size_ = lseek(descriptor_, 0, SEEK_END);
  }
  size_ += std::max<ssize_t>(write(descriptor_, line.data(), line.size()), 0);
  if (size_ < file_bytes_) return;
  close(std::exchange(descriptor_, -1));
  std::error_code ignored;
  std::filesystem::rename(newer_, older_, ignored);
}

void QueryLog::Read(const std::function<bool(const QueryRecord&)>& visit) const {
  std::unique_lock lock(mutex_);
  const std::map<std::string, QueryRecord> running = running_;
  OpenedLogFile newer(newer_);
  OpenedLogFile older(older_);
  lock.unlock();
  for (auto entry = running.rbegin(); entry != running.rend(); ++entry) {
    if (!visit(entry->second)) return;
  }
  if (newer.ReadBackwards(visit)) older.ReadBackwards(visit);
}

void QueryLog::CopyTo(const std::filesystem::path& folder) const {
  const std::lock_guard lock(mutex_);
  for (const std::filesystem::path& file : {newer_, older_}) {
    std::error_code code;
    if (std::filesystem::exists(file))
      std::filesystem::copy_file(file, folder / file.filename(), code);
    if (code) throw Error(ErrorCode::kStorage, "cannot copy the query history: " + code.message());
  }
}

}  // namespace firn::store
