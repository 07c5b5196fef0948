#include <fmt/core.h>

#include <charconv>
#include <csignal>
#include <cstdlib>
#include <map>
#include <memory>

#include "base/text.h"
#include "cli/client/client.h"
#include "cli/commands.h"
#include "cli/interrupts.h"
#include "cli/output/display_text.h"
#include "cli/output/reply_writer.h"
#include "cli/output/streams.h"
#include "load/import/request.h"
#include "load/io/text_encoding.h"

namespace firn::cli {
namespace {

struct LoadFlags {
  ClientFlags client;
  std::string format = "table";
  std::optional<std::string> table;
  load::ImportRequest request;
  std::string type;
  std::string header;
  std::string decimal_mark;
  std::string date_order;
  std::string serial_dates;
  std::optional<std::string> encoding;
  std::optional<std::string> delimiter;
  std::optional<std::string> skip_lines;
  std::optional<std::string> skip_last;
};

[[noreturn]] void FailFlag(std::string_view flag, const std::string& text,
                           std::string_view expected) {
  throw Error(ErrorCode::kInvalidValue, fmt::format("{}: '{}' is not {}", flag, text, expected));
}

std::optional<int64_t> CountOfLines(std::string_view flag, const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  int64_t count = -1;
  const char* rest = std::from_chars(text->data(), text->data() + text->size(), count).ptr;
  if (*rest != '\0' || count < 0) FailFlag(flag, *text, "a number of lines");
  return count;
}

load::ImportRequest RequestOf(const LoadFlags& flags) {
  load::ImportRequest request = flags.request;
  if (!flags.table || request.files.empty()) {
    throw Error(ErrorCode::kInvalidValue, "name a table and a file: firn load TABLE FILE...");
  }
  request.table = *flags.table;
  for (std::string& file : request.files) {
    if (file == "-") file = "/dev/stdin";
  }
  load::ImportOptions& options = request.options;
  if (!flags.type.empty()) options.type = AsciiUpper(flags.type);
  if (!flags.header.empty()) options.has_header = flags.header == "yes";
  if (!flags.serial_dates.empty()) options.serial_dates = flags.serial_dates == "yes";
  if (!flags.decimal_mark.empty()) {
    options.decimal_mark =
        flags.decimal_mark == "comma" ? load::DecimalMark::kComma : load::DecimalMark::kPoint;
  }
  static const std::map<std::string, load::DateOrder> kOrders = {
      {"dmy", load::DateOrder::kDayFirst},
      {"mdy", load::DateOrder::kMonthFirst},
      {"ymd", load::DateOrder::kYearFirst}};
  if (!flags.date_order.empty()) options.date_order = kOrders.at(flags.date_order);
  if (flags.encoding) options.encoding = load::FindEncoding(*flags.encoding);
  if (flags.encoding && !options.encoding)
    FailFlag("--encoding", *flags.encoding, "a known encoding");
  options.delimiter = flags.delimiter;
  if (flags.delimiter == "tab" || flags.delimiter == "\\t") options.delimiter = "\t";
  if (flags.delimiter == "none") options.delimiter = "";
  options.skip_lines = CountOfLines("--skip-lines", flags.skip_lines);
  options.skip_last = CountOfLines("--skip-last", flags.skip_last);
  return request;
}

// For people: a line for each file, and its notes below it.
void WriteLoadReport(const session::Result& result) {
  for (const Row& row : result.rows) {
    const int64_t count = row[2].int64();
    std::string text = row[1].text() == "SKIPPED"
                           ? fmt::format("{}: skipped\n", Printable(row[0].text()))
                           : fmt::format("{}: loaded {} row{}\n", Printable(row[0].text()), count,
                                         count == 1 ? "" : "s");
    for (std::string_view notes = row[3].text(); !notes.empty();) {
      const std::string_view note = notes.substr(0, notes.find('\n'));
      text += "  " + Printable(note) + "\n";
      notes.remove_prefix(std::min(note.size() + 1, notes.size()));
    }
    WriteOutput(text);
  }
}

int RunLoad(const LoadFlags& flags) {
  const load::ImportRequest request = RequestOf(flags);
  const std::unique_ptr<Client> client = OpenClient(flags.client);
  const Interrupts interrupts;
  ReplyWriter writer(flags.format);
  try {
    const session::Result result = client->Perform(request);
    writer.writes_tables() ? WriteLoadReport(result) : writer.Write(result, client->time_zone());
    return EXIT_SUCCESS;
  } catch (const Error& error) {
    writer.Write(error);
    return Interrupts::Pending() ? 128 + SIGINT : EXIT_FAILURE;
  }
}

}  // namespace

void AddLoadCommand(Command& root) {
  auto flags = std::make_shared<LoadFlags>();
  load::ImportOptions& options = flags->request.options;
  Command command = root.AddSubcommand(
      "load", "Load CSV, JSON or Parquet files into a table, creating it if need be");
  command.AddOption({"table", "TABLE", "The table, named as in SQL"}, flags->table);
  command.AddList({"files", "FILE", "Plain or gzipped; - is standard input"}, flags->request.files);
  command.AddChoice({"--type", "csv|json|parquet", "The files' format"}, {"csv", "json", "parquet"},
                    flags->type);
  command.AddOption({"--encoding", "NAME", "Their encoding, such as windows-1250"},
                    flags->encoding);
  command.AddOption({"--delimiter", "TEXT", "What separates fields; also tab or none"},
                    flags->delimiter);
  command.AddChoice({"--header", "yes|no", "Whether the first row names the columns"},
                    {"yes", "no"}, flags->header);
  command.AddOption({"--skip-lines", "N", "Lines above the header"}, flags->skip_lines);
  command.AddOption({"--skip-last", "N", "Rows to leave out at the end, such as totals"},
                    flags->skip_last);
  command.AddChoice({"--decimal-mark", "point|comma", "What comes before decimals"},
                    {"point", "comma"}, flags->decimal_mark);
  command.AddChoice({"--date-order", "dmy|mdy|ymd", "How to read a date such as 01/02/03"},
                    {"dmy", "mdy", "ymd"}, flags->date_order);
  command.AddChoice({"--serial-dates", "yes|no", "Whether 45672 may be a date, as in spreadsheets"},
                    {"yes", "no"}, flags->serial_dates);
  command.AddRepeatable({"--null", "TEXT", "Read this as NULL"}, options.nulls);
  command.AddRepeatable({"--text", "COLUMN", "Create this column as VARCHAR"},
                        options.text_columns);
  command.AddRepeatable({"--skip-column", "COLUMN", "Leave out this column, by name or number"},
                        options.skipped_columns);
  command.AddSwitch("--force", "Load a file even if the table has had it", options.force);
  AddFormatFlag(command, flags->format);
  AddClientFlags(command, flags->client);
  command.OnRun([flags] { return RunLoad(*flags); });
}

}  // namespace firn::cli
