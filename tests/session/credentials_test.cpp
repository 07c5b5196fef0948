#include "session/access/credentials.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "session/statement_context.h"
#include "store/record_codec.h"
#include "store/transaction.h"
#include "support/test_store.h"

namespace firn::session {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

constexpr const char* kPublicKey =
    "-----BEGIN PUBLIC KEY-----\n"
    "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEA0zzXl37cnl6KUg9vCT6W\n"
    "zcPR3+EU5JLWHjI7X7l7kM291eNQtuLdvCZ9yfl7m3HdOWaxbRW+8m5Kt6fgZfRF\n"
    "6abUbwgrfpukxUpiRg/CroAjrbmvoTxytN+Qt1iCO8zdWY/AWCoHrOtljEZIwSmg\n"
    "RwHGwIkO+IIKM+d6fOKbe9Z+wQuGkO2KDgjE/jV7syYwBpr/mvrCZ+IedCUfyghB\n"
    "VJST9Q1iZa2NfGBYlns66nMEtjt/jKsTHd5dPjV68/ElbMMJT+oIWJePpvTg2Cg4\n"
    "kEsSuR9zKSo83n9OFhQYtTtXZTx3afLd6D0Arm30dVQrVCoIktqIjV7UFKHIi5Um\n"
    "lwIDAQAB\n"
    "-----END PUBLIC KEY-----\n";

class Users : public testing::Test {
 protected:
  Users() {
    for (const char* statement : {"create role r", "create user ann default_role = r",
                                  "grant role r, sysadmin to user ann"}) {
      admin_.Execute(statement);
    }
  }

  catalog::Catalog catalog() { return db_.store.Latest()->catalog; }
  Instant now() { return db_.store.clock().Now(); }
  static Row FirstRow(Session& session, const char* query) {
    return session.Execute(query).rows.at(0);
  }

  TemporaryFolder folder_;
  TestStore db_{folder_};
  Session& admin_ = db_.session;
};

TEST_F(Users, ASessionStartsWithItsUsersDefaultsAsFarAsItMayUseThem) {
  constexpr const char* kContext = "select current_role(), current_warehouse(), current_schema()";
  admin_.Execute("alter user ann set default_warehouse = compute_wh default_namespace = main");
  Session usual(db_.pipelines, {"ANN"});
  EXPECT_EQ(FirstRow(usual, kContext), (Row{"R", "COMPUTE_WH", "PUBLIC"}));
  admin_.Execute("alter user ann set default_secondary_roles = ()");
  Session narrow(db_.pipelines, {"ANN"});
  EXPECT_EQ(FirstRow(narrow, kContext), (Row{"R", Value(), Value()}));
  EXPECT_THROW(Session(db_.pipelines, {"ANN", "ACCOUNTADMIN"}), Error);
  EXPECT_THROW(Session(db_.pipelines, {"NOBODY"}), Error);
}

TEST_F(Users, ASessionEndsWithItsUserThoughAnotherTakesTheName) {
  Session ann(db_.pipelines, {"ANN"});
  admin_.Execute("create or replace user ann");
  EXPECT_THAT([&] { ann.Execute("select 1"); }, ThrowsMessage<Error>(HasSubstr("dropped")));
}

TEST_F(Users, EachHasAStageOfTheirOwn) {
  Session ann(db_.pipelines, {"ANN"});
  ann.Execute("copy into @~/mine from (select 1)");
  EXPECT_EQ(ann.Execute("list @~").rows.size(), 1);
  EXPECT_EQ(admin_.Execute("list @~").rows.size(), 0);
}

TEST_F(Users, ARefusedWriteTakesNoLock) {
  admin_.Execute("create table t (a int)");
  admin_.Execute("grant select on t to r");
  Session ann(db_.pipelines, {"ANN"});
  ann.Execute("begin");
  EXPECT_THROW(ann.Execute("insert into main.public.t values (1)"), Error);
  EXPECT_EQ(admin_.Execute("insert into t values (1)").affected_rows, 1);
}

TEST_F(Users, APasswordIsKeptOnlyAsAHash) {
  admin_.Execute("alter user ann set password = 'correct horse' login_name = 'a@b'");
  EXPECT_EQ(CheckPassword("A@b", "correct horse", catalog(), now()).value().user, "ANN");
  EXPECT_FALSE(CheckPassword("a@b", "Correct horse", catalog(), now()));
  EXPECT_FALSE(CheckPassword("admin", "", catalog(), now()));
  const catalog::ObjectId id = catalog().Resolve(catalog::NameSpace::kUser, {"ANN"}, {}).id;
  EXPECT_THAT(store::EncodeRecord(*db_.store.Latest(), {store::RecordKind::kObject, id}).value(),
              Not(HasSubstr("horse")));
  admin_.Execute("alter user ann set disabled = true");
  EXPECT_FALSE(CheckPassword("a@b", "correct horse", catalog(), now()));
}

TEST_F(Users, TheFirstPasswordOfAdminIsSetOnce) {
  EXPECT_TRUE(SetFirstAdminPassword("first", db_.store));
  EXPECT_FALSE(SetFirstAdminPassword("second", db_.store));
  EXPECT_TRUE(CheckPassword("admin", "first", catalog(), now()));
}

TEST_F(Users, ATokenExpiresAndKeepsToItsRole) {
  const std::string secret =
      FirstRow(admin_, "alter user ann add pat t role_restriction = r days_to_expiry = 2")[1]
          .text();
  EXPECT_FALSE(CheckToken(secret + "0", catalog(), now()));
  EXPECT_FALSE(CheckToken(secret, catalog(), now(), "admin"));
  EXPECT_FALSE(CheckToken(secret, catalog(), now() + 2 * kDay));
  Session ann(db_.pipelines, CheckToken(secret, catalog(), now() + kDay).value());
  for (const char* statement : {"use role sysadmin", "use secondary roles all", "use database main",
                                "alter user add pat wide", "alter user set password = 'x'"}) {
    EXPECT_THAT([&] { ann.Execute(statement); }, ThrowsMessage<Error>(HasSubstr("not authorized")));
  }
  const std::string next =
      FirstRow(admin_, "alter user ann rotate pat t expire_rotated_token_after_hours = 1")[1]
          .text();
  EXPECT_TRUE(CheckToken(secret, catalog(), now()));
  EXPECT_FALSE(CheckToken(secret, catalog(), now() + kHour));
  EXPECT_TRUE(CheckToken(next, catalog(), now() + kHour));
  admin_.Execute("drop role r");
  EXPECT_FALSE(CheckToken(next, catalog(), now()));
}

TEST_F(Users, APublicKeyHasOpenSslsFingerprint) {
  admin_.Execute(std::string("alter user ann set rsa_public_key_2 = '") + kPublicKey + "'");
  const KeyHolder holder = FindKeyHolder("ann", catalog(), now()).value();
  ASSERT_EQ(holder.keys.size(), 1);
  EXPECT_EQ(holder.keys[0].fingerprint, "SHA256:+TuKgVrGEcXCS+8RKYKIX4O+KO+L9xNXLBb/zt8gU3Y=");
}

TEST_F(Users, ACommitRefusesAChangeThatNoCheckCovered) {
  admin_.Execute("create table t (a int)");
  Session ann(db_.pipelines, {"ANN"});
  StatementContext context(ann.state(), db_.pipelines, ann.channel(), "id");
  context.BeginDdl();
  catalog::Object table = context.catalog().Get(db_.IdOf("T"));
  table.owner = "R";
  context.transaction().Put(table);
  EXPECT_THAT([&] { context.Commit(); }, ThrowsMessage<Error>(HasSubstr("not authorized")));
}

TEST(OldFolder, GetsAdminAndTheHierarchyOfRoles) {
  const TemporaryFolder folder;
  {
    store::Store store({.folder = folder.path()});
    store::Channel channel(store);
    store::Transaction transaction(channel);
    for (const char* role : {"ACCOUNTADMIN", "SECURITYADMIN", "USERADMIN", "SYSADMIN", "PUBLIC"}) {
      transaction.Put({.id = store.NewId(), .name = role, .details = catalog::Role{}});
    }
    transaction.Put(
        {.id = store.NewId(), .name = "D", .owner = "PUBLIC", .details = catalog::Database{}});
    transaction.Commit();
  }
  TestStore db(folder);
  EXPECT_EQ(db.Scalar("select is_role_in_session('USERADMIN')"), Value(true));
  EXPECT_EQ(db.Scalar(R"(show databases ->> select listagg("name" || "owner") from $1)"),
            Value("DACCOUNTADMIN"));
}

}  // namespace
}  // namespace firn::session
