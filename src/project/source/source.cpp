#include "project/source/source.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <cstdlib>

#include "project/source/folder.h"
#include "project/source/git.h"

namespace firn::project {
namespace {

struct GitLocation {
  explicit GitLocation(std::string_view text) : shown(WithoutCredentials(std::string(text))) {
    static const RE2 form(R"(([^-#][^#]*)(?:#([^-+^:*\s][^:*\s]*)?(?::/*(.*?)/*)?)?)");
    if (!RE2::FullMatch(std::string(text), form, &url, &ref, &path))
      Fail("write a repository as URL, URL#REF or URL#REF:PATH");
    if (ref.empty()) ref = "HEAD";
    path = std::filesystem::path(path).lexically_normal();
    if (path == ".") path.clear();
    if ((path + "/").starts_with("../")) Fail("the path must stay inside the repository");
  }

  [[noreturn]] void Fail(const std::string& cause) const {
    throw Error(ErrorCode::kNotFound, fmt::format("{}: {}", shown, WithoutCredentials(cause)));
  }

  std::string shown;
  std::string url;
  std::string ref;
  std::string path;
};

class ScratchRepository {
 public:
  explicit ScratchRepository(const GitLocation& location) : location_(location) {
    const char* temporary = std::getenv("TMPDIR");
    folder_ = std::string(temporary != nullptr ? temporary : "/tmp") + "/firn-git-XXXXXX";
    if (mkdtemp(folder_.data()) == nullptr) location.Fail("cannot create " + folder_);
  }
  ScratchRepository(const ScratchRepository&) = delete;
  ScratchRepository& operator=(const ScratchRepository&) = delete;
  ~ScratchRepository() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  // Gives the commit.
  std::string Fetch() const {
    Must({"init", "--quiet", "--template="});
    const auto& [shown, url, ref, path] = location_;
    if (Try({"fetch", "--quiet", "--no-tags", "--depth=1", "--", url, ref}).succeeded)
      return Must({"rev-parse", "--verify", "FETCH_HEAD^{commit}"});
    // A short hash needs the history, and some servers give nothing less.
    Must({"fetch", "--quiet", "--update-head-ok", "--", url, "+refs/heads/*:refs/heads/*",
          "+refs/tags/*:refs/tags/*"});
    if (ref == "HEAD") Must({"fetch", "--quiet", "--", url, ref});
    const GitReply commit =
        Try({"rev-parse", "--verify", (ref == "HEAD" ? "FETCH_HEAD" : ref) + "^{commit}"});
    if (!commit.succeeded)
      location_.Fail(fmt::format("there is no branch, tag or commit '{}'", ref));
    return commit.output;
  }

  Files Read(const std::string& commit) const {
    const std::string tree = commit + ":" + location_.path;
    if (Try({"cat-file", "-t", tree}).output != "tree")
      location_.Fail(fmt::format("the repository has no folder '{}'", location_.path));
    const std::string listing =
        Must({"ls-tree", "-r", tree, "--", "sources/definitions", "sources/macros"});
    if (("\n" + listing).find("\n160000 ") != std::string::npos)
      location_.Fail("submodules in sources are not supported; read the project from a checkout");
    Must({"read-tree", "--reset", "-u", tree});
    std::error_code ignored;
    std::filesystem::remove_all(folder_ + "/.git", ignored);  // no link may lead into it
    return ReadProjectFiles(folder_, location_.shown);
  }

 private:
  GitReply Try(const std::vector<std::string>& arguments) const {
    GitReply reply = RunGit(folder_, arguments);
    if (reply.timed_out) location_.Fail(reply.errors);
    return reply;
  }

  std::string Must(const std::vector<std::string>& arguments) const {
    const GitReply reply = Try(arguments);
    if (!reply.succeeded) location_.Fail(reply.errors.substr(0, reply.errors.find("\n\n")));
    return reply.output;
  }

  const GitLocation& location_;
  std::string folder_;
};

}  // namespace

// Git's messages can repeat the URL. Over HTTP the user's name is often a token.
std::string WithoutCredentials(std::string text) {
  static const RE2 over_http(R"((?i)(https?://)[^/\s]*@)");
  static const RE2 password(R"((://[^/:@\s]*):[^/\s]*@)");
  RE2::GlobalReplace(&text, over_http, R"(\1)");
  RE2::GlobalReplace(&text, password, R"(\1@)");
  return text;
}

bool IsGitLocation(std::string_view from) {
  static const RE2 start(R"(^([[:alpha:]][[:alnum:]+.-]*://|[^/:@]+@[^/:]+:))");
  return RE2::PartialMatch(std::string(from), start);
}

Source ReadFolder(const std::filesystem::path& folder) {
  Source source{ReadProjectFiles(folder, folder.string()), std::filesystem::canonical(folder)};
  const GitReply head = RunGit(source.location, {"rev-parse", "--verify", "HEAD"});
  if (!head.succeeded) return source;
  source.commit = head.output;
  const GitReply changes =
      RunGit(source.location, {"status", "--porcelain", "--ignored", "--untracked-files=all", "--",
                               std::string(kManifestPath), ":(glob,icase)sources/**/*.sql"});
  source.dirty = !changes.succeeded || !changes.output.empty();
  return source;
}

Source ReadGit(std::string_view location) {
  const GitLocation parts(location);
  const ScratchRepository repository(parts);
  const std::string commit = repository.Fetch();
  return {repository.Read(commit), parts.shown, commit};
}

Source ReadSource(std::string_view from) {
  return IsGitLocation(from) ? ReadGit(from) : ReadFolder(from);
}

}  // namespace firn::project
