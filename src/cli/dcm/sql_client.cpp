#include "cli/dcm/sql_client.h"

#include "cli/execution.h"
#include "cli/interrupts.h"
#include "session/session_state.h"

namespace firn::cli {
namespace {

class LocalClient : public SqlClient {
 public:
  explicit LocalClient(const StoreFlags& flags) : connection_(flags) {}

  session::Result Execute(const std::string& statement,
                          const std::vector<std::string>& texts) override {
    std::vector<TypedValue> values;
    for (const std::string& text : texts) values.push_back({Type::Varchar(), text});
    const Interrupts interrupts;
    return ExecuteInterruptibly(connection_.session, statement, {}, std::move(values));
  }

  // Whoever can open the folder could grant themselves any role, so none need be granted.
  bool ActAs(const std::string& role) override {
    const store::SnapshotPtr latest = connection_.store.Latest();
    if (!latest->catalog.Find(catalog::kAccount, catalog::NameSpace::kRole, role)) return false;
    connection_.session.state().owners_rights = catalog::Actor{.role = role};
    return true;
  }

  TimeZone time_zone() const override { return connection_.session.time_zone(); }

 private:
  Connection connection_;
};

}  // namespace

std::unique_ptr<SqlClient> OpenLocalClient(const StoreFlags& flags) {
  return std::make_unique<LocalClient>(flags);
}

}  // namespace firn::cli
