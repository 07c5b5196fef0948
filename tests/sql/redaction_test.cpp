#include "sql/redaction.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sql/parse_statement.h"

namespace firn::sql {
namespace {

TEST(Redaction, ReplacesOnlyTheSecret) {
  EXPECT_EQ(
      RedactSecrets("create user u Password='it''s' comment = 'x' must_change_password = true"),
      "create user u Password='***' comment = 'x' must_change_password = true");
  for (const char* harmless :
       {"select password, 'a' from t where secret = 1", "select 'never closed",
        "alter user u unset password, comment", "select 'my password'", ""}) {
    EXPECT_EQ(RedactSecrets(harmless), harmless);
  }
}

TEST(Redaction, OfWarehousesLeavesOtherDefinitionsWhole) {
  const std::string view = "define view v as select 1 from t where secretary = 'Ann';";
  EXPECT_EQ(RedactWarehouseSecrets("define warehouse w password = 'x';" + view),
            "define warehouse w password = '***';" + view);
}

TEST(Redaction, LeavesNoSecretInAStatementOrItsError) {
  for (
      const char* statement : {
          "alter user u set password = $$hunter2$$",
          "alter user u set password = hunter2",
          "alter user u set password = \"hunter2\"",
          "alter user u set password /* new */ 'hunter2'",
          "alter user u set pasword = 'hunter2'",
          "alter user u set password = 'a'hunter2'b'",
          "alter user u set password = 'hunter2",
          "alter user u set password = \u2018hunter2\u2019",
          "create or replace user u password == 'hunter2'",
          "creat user u password = 'hunter2'",
          "select 1; create user u password = 'hunter2'",
          R"(execute dcm project p plan environment ('{"K": "hunter2"}') from @s)",
          R"(execute immediate $$ execute dcm project p plan environment ('"hunter2"') $$)",
          R"(execute dcm project p plan from files '{"a": "define warehouse w password=''hunter2''"}')",
          "define warehouse w password = \"hunter2\"",
          "alter warehouse w set access_token = head.hunter2.tail",
          "alter warehouse w set password = a-hunter2",
          "alter warehouse w set pasword = 'hunter2'",
          "set new_password = 'hunter2'",
          "execute immediate 'create user u password = ''hunter2'''",
          ("execute immediate $$ begin execute immediate 'alter user set password = "
           "\\'hunter2\\''; end $$"),
          ("create stage s url = 's3://b' credentials = (aws_key_id = 'k' aws_secret_key = "
           "'hunter2')"),
          "copy into t from @s encryption = (master_key = 'hunter2')",
      }) {
    std::string shown = RedactSecrets(statement);
    try {
      ParseStatement(statement);
    } catch (const Error& error) {
      shown += RedactMessage(error.what(), statement);
    }
    EXPECT_THAT(shown, testing::Not(testing::ContainsRegex("unter2|UNTER2"))) << statement;
  }
}

}  // namespace
}  // namespace firn::sql
