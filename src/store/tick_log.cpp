#include "store/tick_log.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "base/encoding.h"
#include "base/error.h"
#include "base/flush.h"
#include "base/sha256.h"
#include "store/journal.h"
#include "store/refresh_history.h"

namespace firn::store {
namespace {

constexpr size_t kChecksumDigits = 16;

std::string ChecksumOf(std::string_view text) {
  const Sha256Digest digest = Sha256(text);
  return EncodeHex({reinterpret_cast<const char*>(digest.data()), kChecksumDigits / 2});
}

// Their cells are NULL, text or integers of 64 bits.
nlohmann::json EncodeRows(const std::vector<Row>& rows) {
  nlohmann::json out = nlohmann::json::array();
  for (const Row& row : rows) {
    nlohmann::json& cells = out.emplace_back();
    for (const Value& value : row) {
      nlohmann::json& cell = cells.emplace_back();
      if (const auto* text = std::get_if<std::string>(&value.data())) {
        cell = *text;
      } else if (!value.is_null()) {
        cell = value.int64();
      }
    }
  }
  return out;
}

std::vector<Row> DecodeRows(const nlohmann::json& in) {
  std::vector<Row> rows;
  for (const nlohmann::json& cells : in) {
    Row& row = rows.emplace_back();
    for (const nlohmann::json& cell : cells) {
      Value& value = row.emplace_back();
      if (cell.is_string()) value = cell.get<std::string>();
      if (cell.is_number()) value = cell.get<int64_t>();
    }
  }
  return rows;
}

std::string TickLine(const TickRows& rows) {
  const std::string text =
      nlohmann::json{{"journal", EncodeRows(rows.journal)}, {"history", EncodeRows(rows.history)}}
          .dump();
  return ChecksumOf(text) + text + "\n";
}

std::optional<TickRows> ParseTickLine(std::string_view line) {
  const std::string_view text = line.substr(std::min(line.size(), kChecksumDigits));
  if (!line.starts_with(ChecksumOf(text))) return std::nullopt;
  const auto in = nlohmann::json::parse(text);
  return TickRows{DecodeRows(in.at("journal")), DecodeRows(in.at("history"))};
}

}  // namespace

void TickRows::Add(const TickRows& later) {
  journal.insert(journal.end(), later.journal.begin(), later.journal.end());
  history.insert(history.end(), later.history.begin(), later.history.end());
}

void TickRows::AppendTo(engine::Connection& connection) const {
  RefreshHistoryTable().Append(connection, history);
  JournalTable().Append(connection, journal);
}

std::filesystem::path TickLog::FileIn(const std::filesystem::path& folder) {
  return folder / "firn.ticks";
}

TickLog::TickLog(const std::filesystem::path& folder) : path_(FileIn(folder)) {}

TickLog::~TickLog() {
  if (descriptor_ >= 0) close(descriptor_);
}

TickRows TickLog::ReadAfter(int64_t commit) {
  TickRows all;
  std::ifstream file(path_, std::ios::binary);
  for (std::string line; std::getline(file, line) && !file.eof();) {
    const std::optional<TickRows> rows = ParseTickLine(line);
    if (!rows || rows->journal.at(0).at(kCommitNumber).int64() != ++commit) break;
    all.Add(*rows);
    end_ += std::ssize(line) + 1;
  }
  return all;
}

void TickLog::CutOffUnread() {
  if (!std::filesystem::exists(path_) || (Open() && CutOffRest())) return;
  throw Error(ErrorCode::kStorage, fmt::format("cannot write {}: {}", path_.string(),
                                               std::generic_category().message(errno)));
}

bool TickLog::Append(const TickRows& rows) {
  if (!Open()) return false;
  const std::string line = TickLine(rows);
  if (pwrite(descriptor_, line.data(), line.size(), end_) != std::ssize(line) ||
      fdatasync(descriptor_) != 0) {
    CutOffRest();
    return false;
  }
  end_ += std::ssize(line);
  return true;
}

bool TickLog::Open() {
  if (descriptor_ >= 0) return true;
  descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0644);
  if (descriptor_ >= 0 && !FlushToDisk(path_.parent_path())) close(std::exchange(descriptor_, -1));
  return descriptor_ >= 0;
}

bool TickLog::CutOffRest() const {
  return ftruncate(descriptor_, end_) == 0 && fdatasync(descriptor_) == 0;
}

}  // namespace firn::store
