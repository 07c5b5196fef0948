"""Each statement succeeds with exactly its privileges, and fails without any one of them."""

import tempfile
import unittest
from pathlib import Path

from firn_driver import FirnSession, StatementFailed
from project.project_case import files_clause

DYNAMIC = "target_lag = '1 hour' warehouse = wh"
NO_DEFINITIONS = files_clause("-- none")
OBJECTS = f"""
create or replace database d
create schema s
create schema other
use schema s
create table t as select 1::int as a
create table u as select 2::int as a
create view v as select a from t
create secure view sv as select a from t
create stream st on table t
create sequence seq
create stage stg
create file format ff type = csv
copy into @stg/rows from t
create function f(x int) returns int as 'select max(a) + x from t'
create function tf() returns table (a int) as 'select a from t'
create procedure p() returns int as begin insert into t values (3); return 1; end
create procedure cp() returns int execute as caller as begin delete from d.s.u; return 1; end
create dynamic table dt {DYNAMIC} immutable where (a < 2) as select a from t
create dynamic table down {DYNAMIC} as select a from dt
create task tk warehouse = wh schedule = '1 hour' as select 1
create database role dr
create dcm project idle
create dcm project pr
execute dcm project pr deploy as first {NO_DEFINITIONS}
"""

# Privileges, and the statements that need them. Unless the privileges start with "only", they
# include USAGE on the database and the schema.
READING = {
    "": ["use schema d.s", "create temporary table d.s.mine (a int)"],
    "only usage on database d": ["use database d", "select * from d.information_schema.tables"],
    "only usage on warehouse wh": ["use warehouse wh"],
    "select on table d.s.t": [
        "select * from d.s.t",
        "select * from d.s.t at (offset => 0)",
        "select * from d.s.t changes (information => default) at (offset => 0)",
        "with x as (select 1 where exists (select 1 from identifier('d.s.t'))) select * from x",
        "set n = (select count(*) from d.s.t)",
        "execute immediate 'select * from d.s.t'",
        "begin let n := (select count(*) from d.s.t); return n; end",
        "with q as procedure () returns int as $$ begin select * from d.s.t; end $$ call q()",
        "select snowflake.core.null_count(select a from d.s.t)",
        "copy into @~/out from d.s.t overwrite = true",
    ],
    "select on view d.s.v": ["select * from d.s.v"],
    "select on view d.s.sv": ["select * from d.s.sv"],
    "select on stream d.s.st, select on table d.s.t": [
        "select * from d.s.st",
        "select system$stream_has_data('d.s.st')",
    ],
    "select on dynamic table d.s.dt": [
        "select * from d.s.dt",
        "select * from table(frozen_drift('d.s.dt'))",
        "select system$frozen_digest('d.s.dt')",
    ],
    "monitor on dynamic table d.s.dt": [
        "explain dynamic table d.s.dt",
        "select get_ddl('dynamic_table', 'd.s.dt')",
    ],
    "usage on sequence d.s.seq": ["select d.s.seq.nextval"],
    "usage on function d.s.f(int)": ["select d.s.f(1)"],
    "usage on function d.s.tf()": ["select * from table(d.s.tf())"],
    "read on stage d.s.stg": ["list @d.s.stg", "select $1 from @d.s.stg"],
    "read on stage d.s.stg, usage on file format d.s.ff": [
        "select $1 from @d.s.stg (file_format => d.s.ff)",
        "select * from table(infer_schema(location => '@d.s.stg', file_format => 'd.s.ff'))",
    ],
    "ownership on table d.s.u": ["list @d.s.%u"],
    "read on dcm project d.s.pr": [
        "show entities in dcm project d.s.pr",
        "show grants in dcm project d.s.pr",
        "show future grants in dcm project d.s.pr",
    ],
    "monitor on dcm project d.s.pr": [
        "show deployments in dcm project d.s.pr",
        "describe deployment last in dcm project d.s.pr",
    ],
}

MERGE = "merge into d.s.u using (select 2 as a) x on u.a = x.a"
WRITING = {
    "insert on table d.s.u": ["insert into d.s.u values (5)"],
    "insert on table d.s.u, select on table d.s.t": ["insert into d.s.u select * from d.s.t"],
    "insert on table d.s.u, insert on table d.s.t": ["insert all into d.s.t into d.s.u select 7"],
    "insert on table d.s.u, delete on table d.s.u": [
        "insert overwrite into d.s.u values (5)",
        "insert overwrite all into d.s.u select 7",
        f"{MERGE} when matched then delete when not matched then insert values (1)",
    ],
    "update on table d.s.u": [
        "update d.s.u set a = a + 1",
        f"{MERGE} when matched then update set a = 1",
    ],
    "update on table d.s.u, select on table d.s.t": ["update d.s.u set a = 1 from d.s.t"],
    "delete on table d.s.u": ["delete from d.s.u"],
    "truncate on table d.s.u": ["truncate table d.s.u"],
    "insert on table d.s.u, read on stage d.s.stg": ["copy into d.s.u from @d.s.stg"],
    "insert on table d.s.u, read on stage d.s.stg, write on stage d.s.stg": [
        "copy into d.s.u from @d.s.stg force = true purge = true"
    ],
    "write on stage d.s.stg": ["copy into @d.s.stg/x from (select 1)", "remove @d.s.stg/x"],
    "usage on procedure d.s.p()": ["call d.s.p()"],
    "usage on procedure d.s.cp(), delete on table d.s.u": ["call d.s.cp()"],
    "operate on dynamic table d.s.dt": [
        "alter dynamic table d.s.dt refresh",
        "alter dynamic table d.s.dt suspend",
        "alter dynamic table d.s.dt resume",
        "alter dynamic table d.s.dt set target_lag = '1 minute'",
        "explain changes alter dynamic table d.s.dt refresh",
    ],
    "operate on dynamic table d.s.dt, usage on warehouse wh": [
        "alter dynamic table d.s.dt set warehouse = wh"
    ],
    "operate on dynamic table d.s.down, operate on dynamic table d.s.dt": [
        "alter dynamic table d.s.down refresh"
    ],
    "operate on task d.s.tk": [
        "execute task d.s.tk",
        "alter task d.s.tk resume",
        "select system$task_dependents_enable('d.s.tk')",
        "alter task d.s.tk suspend",
    ],
    "only operate on warehouse wh": ["alter warehouse wh suspend", "alter warehouse wh resume"],
    "only modify on warehouse wh": ["alter warehouse wh set auto_suspend = 5"],
    "only modify on database d": ["alter database d set comment = 'x'"],
    "only usage on database d, modify on schema d.s": ["alter schema d.s unset comment"],
}

CREATING = {
    "only create database on account": ["create database d1"],
    "only create database on account, usage on database d": ["create database d2 clone d"],
    "only create warehouse on account": ["create warehouse wh1"],
    "only create role on account": ["create role r1"],
    "only create user on account": ["create user u1"],
    "only usage on database d, create schema on database d": ["create schema d.s1"],
    "only usage on database d, create database role on database d": ["create database role d.r"],
    "create table on schema d.s": ["create table d.s.t1 (a int)"],
    "create table on schema d.s, select on table d.s.t": [
        "create table d.s.t2 as select * from d.s.t",
        "create table d.s.t3 clone d.s.t",
        "create table d.s.t4 like d.s.t",
    ],
    "create table on schema d.s, usage on sequence d.s.seq": [
        "create table d.s.t5 (a int default d.s.seq.nextval)"
    ],
    "create view on schema d.s, select on table d.s.t": ["create view d.s.v1 as select * from t"],
    "create stream on schema d.s, select on table d.s.t": ["create stream d.s.st1 on table d.s.t"],
    "create sequence on schema d.s": ["create sequence d.s.seq1"],
    "create stage on schema d.s": ["create stage d.s.stg1"],
    "create dcm project on schema d.s": [
        "create dcm project d.s.pr1",
        f"execute dcm project d.s.pr2 plan {NO_DEFINITIONS}",
        f"execute dcm project d.s.pr3 deploy {NO_DEFINITIONS}",
    ],
    "create file format on schema d.s": ["create file format d.s.ff1"],
    "create function on schema d.s, select on table d.s.t": [
        "create function d.s.f1() returns int as 'select max(a) from t'"
    ],
    "create procedure on schema d.s": ["create procedure d.s.p1() returns int as begin end"],
    "create task on schema d.s, usage on warehouse wh": [
        "create task d.s.tk1 warehouse = wh as select 1"
    ],
    "create dynamic table on schema d.s, usage on warehouse wh, select on table d.s.t": [
        f"create dynamic table d.s.dt1 {DYNAMIC} as select a from t"
    ],
    "create dynamic table on schema d.s, usage on warehouse wh, select on dynamic table d.s.dt,"
    " operate on dynamic table d.s.dt": [
        f"create dynamic table d.s.dt2 {DYNAMIC} as select a from dt"
    ],
    "create dynamic table on schema d.s, select on dynamic table d.s.dt": [
        "create dynamic table d.s.dt3 clone d.s.dt"
    ],
}

OWNING = {
    "ownership on table d.s.u": [
        "alter table d.s.u add column b int",
        "comment on column d.s.u.a is 'x'",
        "alter table d.s.u unset dcm project",
        "create or alter table d.s.u (a int)",
        "explain changes drop table d.s.u",
    ],
    "ownership on table d.s.u, create table on schema d.s": [
        "create or replace table d.s.u (a int)"
    ],
    "ownership on table d.s.u, ownership on table d.s.t": ["alter table d.s.u swap with d.s.t"],
    "ownership on table d.s.u, usage on schema d.other, create table on schema d.other": [
        "alter table d.s.u rename to d.other.u"
    ],
    "ownership on view d.s.sv": ["alter view d.s.sv unset secure", "drop view d.s.sv"],
    "ownership on dynamic table d.s.dt": [
        "delete from d.s.dt where a = 0",
        "alter dynamic table d.s.dt set frozen_lock = false",
        "alter dynamic table d.s.dt unset immutable where",
        "alter dynamic table d.s.dt cluster by (a)",
        "alter dynamic table d.s.dt set comment = 'x'",
        "drop dynamic table d.s.dt",
    ],
    "ownership on view d.s.v, select on table d.s.t, execute data metric function on account": [
        "alter view d.s.v add data metric function snowflake.core.null_count on (a)"
    ],
    "ownership on dcm project d.s.pr": [
        f"execute dcm project d.s.pr plan {NO_DEFINITIONS}",
        f"execute dcm project d.s.pr deploy {NO_DEFINITIONS}",
        "execute dcm project d.s.pr deploy from deployment first",
        "execute dcm project d.s.pr refresh all",
        "execute dcm project d.s.pr test all",
        "execute dcm project d.s.pr purge",
        "alter dcm project d.s.pr set comment = 'x'",
        "alter dcm project d.s.pr drop deployment last",
    ],
    "ownership on dcm project d.s.pr, create table on schema d.s": [
        "execute dcm project d.s.pr preview d.s.n " + files_clause("define table d.s.n (a int)")
    ],
    "ownership on dcm project d.s.pr, write on stage d.s.stg": [
        f"execute dcm project d.s.pr plan {NO_DEFINITIONS} output_path '@d.s.stg/plan'"
    ],
    "ownership on dcm project d.s.pr, create dcm project on schema d.s": [
        "create or replace dcm project d.s.pr"
    ],
    "ownership on dcm project d.s.idle": ["drop dcm project d.s.idle"],
    "ownership on stream d.s.st": ["drop stream d.s.st"],
    "ownership on sequence d.s.seq": ["alter sequence d.s.seq set increment = 2"],
    "ownership on stage d.s.stg": ["alter stage d.s.stg set comment = 'x'", "drop stage d.s.stg"],
    "ownership on file format d.s.ff": ["alter file format d.s.ff set skip_header = 1"],
    "ownership on function d.s.f(int)": ["drop function d.s.f(int)"],
    "ownership on procedure d.s.p()": ["alter procedure d.s.p() rename to d.s.q"],
    "ownership on task d.s.tk": ["alter task d.s.tk modify as select 2", "drop task d.s.tk"],
    "only usage on database d, ownership on database role d.dr": ["drop database role d.dr"],
    "only usage on database d, ownership on schema d.other": [
        "alter schema d.other enable managed access",
        "drop schema d.other",
    ],
    "only ownership on role spare": ["alter role spare set comment = 'x'", "drop role spare"],
    "only ownership on user someone": [
        "alter user someone set disabled = true",
        "alter user someone add programmatic access token t",
        "drop user someone",
    ],
    "only ownership on database d": ["drop database d"],
}

# For these MANAGE GRANTS is enough, as it lets its holder see every object.
SEEING_AND_GRANTING = {
    "references on table d.s.t": [
        "describe table d.s.t",
        "show columns in table d.s.t",
        "show grants on table d.s.t",
        "select get_ddl('table', 'd.s.t')",
        "select * from table(d.information_schema.copy_history(table_name => 'd.s.t'))",
    ],
    "ownership on view d.s.sv": ["select get_ddl('view', 'd.s.sv')"],
    "monitor on task d.s.tk": ["describe task d.s.tk"],
    "read on dcm project d.s.pr": ["describe dcm project d.s.pr"],
    "usage on function d.s.f(int)": ["describe function d.s.f(int)"],
    "only usage on database d, usage on schema d.s": ["show tables in schema d.s"],
    "only monitor on user someone": ["describe user someone", "show grants to user someone"],
    "ownership on table d.s.u": [
        "grant select on table d.s.u to role spare",
        "revoke select on table d.s.u from role spare",
    ],
    "only ownership on role spare": ["grant role spare to user someone"],
    "only manage grants on account": [
        "grant select on future tables in schema d.s to role spare",
        "grant create role on account to role spare",
        "grant role sysadmin to role spare",
    ],
}

REFUSAL = "not authorized|insufficient privileges|no privileges|unknown (function|procedure|table)"


class MatrixTest(unittest.TestCase):
    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.firn = self.enterContext(FirnSession(Path(folder), "--clock", "2025-01-01"))
        self.run_all("create warehouse wh", "create role spare", "create user someone")
        self.run_all(*OBJECTS.strip().splitlines(), "use database main")

    def run_all(self, *statements):
        for statement in statements:
            self.firn.execute(statement)

    def as_tester(self, statement, secondary="none"):
        self.run_all("use role tester", f"use secondary roles {secondary}")
        try:
            self.firn.execute(statement)
        finally:
            self.run_all("use role accountadmin", "use secondary roles all", "use database main")

    def give(self, privilege):
        clause = " copy current grants" if privilege.startswith("ownership") else ""
        self.firn.execute(f"grant {privilege} to role tester{clause}")

    def take(self, privilege):
        if privilege.startswith("ownership"):
            self.firn.execute(f"grant {privilege} to role accountadmin copy current grants")
        else:
            self.firn.execute(f"revoke {privilege} from role tester")

    def check(self, matrix, even_when_visible=True):
        for needs, statements in matrix.items():
            privileges = [each for each in needs.removeprefix("only ").split(", ") if each]
            if not needs.startswith("only "):
                privileges += ["usage on database d", "usage on schema d.s"]
            self.run_all("create or replace role tester", "grant role tester to user admin")
            for privilege in privileges:
                self.give(privilege)
            for privilege in privileges:
                self.take(privilege)
                for statement in statements:
                    self.check_refused(statement, privilege, "none")
                    if even_when_visible and not privilege.endswith(("role spare", "account")):
                        self.check_refused(statement, privilege, "securityadmin")
                self.give(privilege)
            for statement in statements:
                with self.subTest(statement):
                    self.as_tester(statement)

    def check_refused(self, statement, without, secondary):
        with self.subTest(statement, without=without, secondary=secondary):
            with self.assertRaisesRegex(StatementFailed, REFUSAL):
                self.as_tester(statement, secondary)

    def test_reading(self):
        self.check(READING)

    def test_writing(self):
        self.check(WRITING)

    def test_creating(self):
        self.check(CREATING)

    def test_owning(self):
        self.check(OWNING)

    def test_seeing_and_granting(self):
        self.check(SEEING_AND_GRANTING, even_when_visible=False)


if __name__ == "__main__":
    unittest.main()
