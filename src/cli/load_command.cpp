#include <fmt/core.h>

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
#include "load/import/option_text.h"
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

load::ImportRequest RequestOf(const LoadFlags& flags) {
  load::ImportRequest request = flags.request;
  if (!flags.table || request.files.empty()) {
    throw Error(ErrorCode::kInvalidValue, "name a table and a file: firn load TABLE FILE...");
  }
  request.table = *flags.table;
  for (std::string& file : request.files) {
    if (file == "-") file = "/dev/stdin";
  }
  std::map<std::string, std::string> texts = {{"type", flags.type},
                                              {"header", flags.header},
                                              {"serial-dates", flags.serial_dates},
                                              {"decimal-mark", flags.decimal_mark},
                                              {"date-order", flags.date_order}};
  std::erase_if(texts, [](const auto& choice) { return choice.second.empty(); });
  if (flags.encoding) texts["encoding"] = *flags.encoding;
  if (flags.delimiter) texts["delimiter"] = *flags.delimiter;
  if (flags.skip_lines) texts["skip-lines"] = *flags.skip_lines;
  if (flags.skip_last) texts["skip-last"] = *flags.skip_last;
  load::SetImportOptions(texts, request.options);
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
