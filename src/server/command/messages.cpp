#include "server/command/messages.h"

#include <tuple>
#include <type_traits>
#include <utility>

#include "server/result/value_bytes.h"

namespace firn::server {
namespace {

auto PartsOf(session::RunSql& x) { return std::tie(x.text, x.texts); }
auto PartsOf(session::ActAs& x) { return std::tie(x.role); }
auto PartsOf(session::ReadStatus& /*x*/) { return std::tie(); }
auto PartsOf(session::ReadLineage& /*x*/) { return std::tie(); }
auto PartsOf(session::ListToVerify& x) { return std::tie(x.names); }
auto PartsOf(session::VerifyTable& x) { return std::tie(x.id); }
auto PartsOf(session::MakeBackup& x) { return std::tie(x.folder); }
auto PartsOf(session::MakeExport& x) { return std::tie(x.folder, x.with_secrets); }
auto PartsOf(load::ImportRequest& x) { return std::tie(x.table, x.files, x.options); }
auto PartsOf(load::ImportOptions& x) {
  auto& [type, encoding, delimiter, skip_lines, skip_last, has_header, decimal_mark, date_order,
         serial_dates, nulls, text_columns, skipped_columns, force] = x;
  return std::tie(type, encoding, delimiter, skip_lines, skip_last, has_header, decimal_mark,
                  date_order, serial_dates, nulls, text_columns, skipped_columns, force);
}
auto PartsOf(SentFile& x) { return std::tie(x.path, x.identity, x.size); }
auto PartsOf(CommandMessage& x) { return std::tie(x.command, x.pattern, x.files); }
auto PartsOf(Type& x) { return std::tie(x.kind, x.precision, x.scale); }
auto PartsOf(session::ResultColumn& x) { return std::tie(x.name, x.type, x.format); }
auto PartsOf(session::Result& x) { return std::tie(x.columns, x.rows, x.affected_rows); }
auto PartsOf(session::Surroundings& x) {
  return std::tie(x.time_zone, x.database, x.schema, x.in_transaction);
}
auto PartsOf(Download& x) { return std::tie(x.name, x.target); }
auto PartsOf(ReplyMessage& x) {
  return std::tie(x.id, x.ended, x.progress, x.failure, x.surroundings, x.result, x.chunk_count,
                  x.downloads);
}

template <typename T>
concept IsWhole = (std::is_integral_v<T> && !std::is_same_v<T, bool>) || std::is_enum_v<T>;
template <typename T>
concept IsCell =
    std::is_same_v<T, bool> || std::is_same_v<T, double> || std::is_same_v<T, std::string>;

class MessageWriter {
 public:
  std::string Finish() && { return std::move(bytes_); }

  void Put(Value& value) { PutValue(value, bytes_); }

  template <typename T>
  void Put(T& x) {
    if constexpr (IsWhole<T>) {
      PutValue(static_cast<int64_t>(x), bytes_);
    } else if constexpr (IsCell<T>) {
      PutValue(std::move(x), bytes_);
    } else {
      std::apply([&](auto&... parts) { (Put(parts), ...); }, PartsOf(x));
    }
  }

  template <typename T>
  void Put(std::optional<T>& x) {
    PutValue(x.has_value(), bytes_);
    if (x) Put(*x);
  }

  template <typename T>
  void Put(std::vector<T>& items) {
    PutValue(items.size(), bytes_);
    for (T& item : items) Put(item);
  }

  void Put(session::Command& command) {
    PutValue(command.index(), bytes_);
    std::visit([&](auto& alternative) { Put(alternative); }, command);
  }

  void Put(Error& error) {
    const Position at = error.position();
    for (const Value& part : Row{static_cast<int>(error.code()), error.cause(), at.line, at.column})
      PutValue(part, bytes_);
  }

 private:
  std::string bytes_;
};

Error DamagedMessage() {
  return {ErrorCode::kInvalidValue, "a message between the command line and the server is damaged"};
}

class MessageReader {
 public:
  explicit MessageReader(std::string_view bytes) : rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }

  void Take(Value& value) { value = TakeValue(rest_); }

  template <typename T>
  void Take(T& x) {
    if constexpr (IsWhole<T>) {
      x = static_cast<T>(Cell<Int128>());
    } else if constexpr (IsCell<T>) {
      x = Cell<T>();
    } else {
      std::apply([&](auto&... parts) { (Take(parts), ...); }, PartsOf(x));
    }
  }

  template <typename T>
  void Take(std::optional<T>& x) {
    if (Cell<bool>()) Take(x.emplace());
  }

  template <typename T>
  void Take(std::vector<T>& items) {
    for (Int128 left = Cell<Int128>(); left > 0; --left) Take(items.emplace_back());
  }

  void Take(session::Command& command) { TakeAlternative(Cell<Int128>(), command); }

  void Take(std::optional<Error>& error) {
    if (!Cell<bool>()) return;
    std::tuple<ErrorCode, std::string, int, int> parts;
    std::apply([&](auto&... part) { (Take(part), ...); }, parts);
    const auto& [code, cause, line, column] = parts;
    error.emplace(code, cause, Position{line, column});
  }

 private:
  template <typename T>
  T Cell() {
    const Value value = TakeValue(rest_);
    if (const T* cell = std::get_if<T>(&value.data())) return *cell;
    throw DamagedMessage();
  }

  template <size_t kIndex = 0>
  void TakeAlternative(Int128 index, session::Command& command) {
    if constexpr (kIndex == std::variant_size_v<session::Command>) {
      throw DamagedMessage();
    } else if (index == kIndex) {
      Take(command.emplace<kIndex>());
    } else {
      TakeAlternative<kIndex + 1>(index, command);
    }
  }

  std::string_view rest_;
};

}  // namespace

template <typename Message>
std::string Encode(Message message) {
  MessageWriter writer;
  writer.Put(message);
  return std::move(writer).Finish();
}

template <typename Message>
Message Decode(std::string_view bytes) {
  MessageReader reader(bytes);
  Message message;
  reader.Take(message);
  if (!reader.at_end()) throw DamagedMessage();
  return message;
}

template std::string Encode(CommandMessage);
template std::string Encode(ReplyMessage);
template std::string Encode(std::vector<Row>);
template CommandMessage Decode(std::string_view);
template ReplyMessage Decode(std::string_view);
template std::vector<Row> Decode(std::string_view);

}  // namespace firn::server
