--@ 2025-01-01 00:00:00
create role r;
create user ann password = 'correct horse' login_name = 'ann@example.com' default_role = r
  default_namespace = main.public default_secondary_roles = () timezone = 'Asia/Tokyo' comment = 'first';
--> User ANN successfully created.
create user bob login_name = 'ANN@example.com';
--! login name .* is taken
create user bob rsa_public_key = 'bm8ga2V5';
--! RSA public key of 2048 bits
create user bob timezone = 'Mars/Olympus';
--! Mars
create user bob type = service password = 'x';
--! cannot have a password
create user bob disabled = true;
show users ->> select "name", "login_name", "disabled", "default_role", "default_secondary_roles", "has_password" from $1;
--> ADMIN | ADMIN | false | ACCOUNTADMIN | ["ALL"] | false
--> ANN | ANN@EXAMPLE.COM | false | R | [] | true
--> BOB | BOB | true | NULL | ["ALL"] | false
describe user ann ->> select "property", "value" from $1 where "property" in ('PASSWORD', 'DEFAULT_NAMESPACE');
--> PASSWORD | ********
--> DEFAULT_NAMESPACE | MAIN.PUBLIC
alter user ann unset password, comment;
alter user bob rename to rob;
alter user if exists bob set disabled = false;
drop user admin;
--! cannot be dropped or renamed
alter user admin rename to root;
--! cannot be dropped or renamed

alter user ann add programmatic access token ci role_restriction = 'r';
--! a role that is granted to the user
grant role r to user ann;
alter user ann add programmatic access token ci role_restriction = 'r' days_to_expiry = 1;
--~ CI \| firn_pat_[0-9a-f]{64}
alter user ann add pat ci;
--! already exists
alter user ann add pat other days_to_expiry = 1000;
--! from 1 to 365
alter user ann add pat other;
alter user ann modify pat other set disabled = true;
call system$wait(2, 'days');
--@
show user programmatic access tokens for user ann ->> select "name", "role_restriction", "status" from $1;
--> CI | R | EXPIRED
--> OTHER | NULL | DISABLED
alter user ann remove programmatic access token ci;
alter user ann remove programmatic access token ci;
--! does not exist

-- Without privileges, users see each other's names and change their own defaults.
use secondary roles none;
use role public;
show users ->> select "name", "login_name" from $1;
--> ADMIN | ADMIN
--> ANN | NULL
--> ROB | NULL
show user programmatic access tokens for user ann;
--! insufficient privileges
alter user admin set login_name = 'root';
--! insufficient privileges
alter user set default_role = sysadmin timezone = 'Asia/Tokyo';
--@
select current_role(), hour(current_timestamp());
--> SYSADMIN | 9
