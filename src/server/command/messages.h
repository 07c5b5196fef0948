#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "session/commands/command.h"

// What Firn's command line and a server say to each other. Snowflake's protocol would not do: it
// rounds values, moves files its own way, and knows only SQL. Logging in is as for a driver.
//
//   POST /cli/v1/commands?requestId=&size=    a CommandMessage of that size, then its files' bytes
//   POST /cli/v1/commands/<id>[?cancel=true]  asks again
//   GET  /cli/v1/commands/<id>/chunks/<n>     more rows
//   GET  /cli/v1/parcel                       the path and size of each file of the session's last
//                                             backup or export, as rows
//   GET  /cli/v1/parcel/<n>                   one of those files
//
// The first two answer with a ReplyMessage. A change to any message needs a new number in the path.
namespace firn::server {

constexpr const char* kCommandsPath = "/cli/v1/commands";
constexpr const char* kParcelPath = "/cli/v1/parcel";
constexpr const char* kMessageType = "application/x-firn";

struct SentFile {
  std::string path;
  std::string identity;
  int64_t size = 0;
};

struct CommandMessage {
  session::Command command;
  std::optional<std::string> pattern;  // of a PUT, which `files` match
  std::vector<SentFile> files;
};

struct Download {
  std::string name;
  std::string target;  // to GET it from
};

struct ReplyMessage {
  std::string id;
  bool ended = false;
  std::optional<double> progress;

  std::optional<Error> failure;
  session::Surroundings surroundings;
  session::Result result;  // with the rows of the first chunk
  int64_t chunk_count = 0;
  std::vector<Download> downloads;
};

// For either message, or a chunk's std::vector<Row>. Decode throws for bytes that are none.
template <typename Message>
std::string Encode(Message message);
template <typename Message>
Message Decode(std::string_view bytes);

}  // namespace firn::server
