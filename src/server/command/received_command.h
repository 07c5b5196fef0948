#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "load/io/client_files.h"
#include "server/command/messages.h"
#include "server/command/parcel.h"
#include "server/http/message.h"
#include "server/options.h"

namespace firn::server {

// A command of the command line's, and copies of the files that came with it. Those are all the
// files that it can reach.
class ReceivedCommand : public load::ClientFiles {
 public:
  // Reads the request's body. Throws if that is too large, or not a sound command.
  ReceivedCommand(const http::Request& request, const Options& options,
                  std::filesystem::path work_folder);

  const session::Command& command() const { return message_.command; }

  std::vector<std::string> Find(const std::string& pattern) override;
  std::string IdentityOf(const std::string& path) override;
  load::MappedFile Read(const std::string& path, const std::filesystem::path& work_folder) override;
  void Write(const std::string& folder, const std::string& name, std::string_view bytes) override;
  // Whatever the client calls it, this is a new folder within the work folder.
  std::filesystem::path FolderToFill(const std::string& folder) override;

  // That folder, for the client to fetch. Null if the command has filled none.
  std::shared_ptr<const Parcel> TakeParcel();

 private:
  void TakeFileBytes(std::string_view bytes);
  size_t PlaceOf(const std::string& path) const;

  std::filesystem::path work_folder_;
  CommandMessage message_;
  std::vector<std::unique_ptr<load::Draft>> copies_;
  std::shared_ptr<Parcel> parcel_;
  int64_t missing_ = 0;  // bytes, of the last copy
};

}  // namespace firn::server
