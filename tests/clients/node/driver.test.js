// Run by tests/clients/node_test.py, which starts the server and names it in the environment.
import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';

// The driver probes the metadata addresses of clouds as it loads, unless this is set by then.
process.env.SNOWFLAKE_DISABLE_PLATFORM_DETECTION = 'true';
process.env.DO_NOT_TRACK = '1';
const { default: snowflake } = await import('snowflake-sdk');
snowflake.configure({ disableOCSPChecks: true, logLevel: 'OFF', logFilePath: 'STDOUT' });

const { FIRN_URL, FIRN_SHORT_TOKENS_URL, FIRN_ADMIN_PASSWORD } = process.env;
for (const url of [FIRN_URL, FIRN_SHORT_TOKENS_URL]) {
  assert.equal(new URL(url).hostname, '127.0.0.1');
}

const opened = [];
let admin;

async function connect(options = {}) {
  const connection = snowflake.createConnection({
    accessUrl: FIRN_URL,
    account: 'firn',
    username: 'admin',
    password: FIRN_ADMIN_PASSWORD,
    ...options,
  });
  await promisify(connection.connect.bind(connection))();
  opened.push(connection);
  return connection;
}

function execute(sqlText, options = {}, connection = admin) {
  return new Promise((resolve, reject) => {
    const complete = (error, statement, rows) =>
      error ? reject(error) : resolve({ statement, rows });
    connection.execute({ sqlText, ...options, complete });
  });
}

async function rows(...args) {
  return (await execute(...args)).rows;
}

before(async () => {
  admin = await connect();
});

after(() => Promise.all(opened.map((each) => promisify(each.destroy.bind(each))())));

test("the manual's example connects", async () => {
  const example = `${process.env.MANUAL_EXAMPLE} return connection;`;
  const connection = new Function('snowflake', 'password', example)(snowflake, FIRN_ADMIN_PASSWORD);
  await promisify(connection.connect.bind(connection))();
  opened.push(connection);
  assert.deepEqual(await rows('select 7 n', {}, connection), [{ N: 7 }]);
});

test('a wrong password is refused', () =>
  assert.rejects(connect({ password: 'wrong' }), { code: '390100' }));

test('errors have a code and a state', () =>
  assert.rejects(rows('select * from missing'), { code: '002003', sqlState: '42S02' }));

test('every type is read', async () => {
  const [row] = await rows(`select 12.5 n, 1.5e300 f, 'é' s, true b, x'cafe' x, null z,
    '2020-02-29'::date d, '01:02:03'::time t, '1969-12-31 23:59:58.750'::timestamp_ntz ntz,
    '2020-01-01 12:00 +00:00'::timestamp_ltz ltz, '2020-01-01 12:00 +02:00'::timestamp_tz tz,
    {'a': [1, null]} o, [1, 'x'] a, 'text'::variant v`);
  assert.equal(row.X.toString('hex'), 'cafe');
  assert.equal(row.TZ.toISOString(), '2020-01-01T10:00:00.000Z');
  assert.deepEqual(JSON.parse(JSON.stringify({ ...row, X: undefined })), {
    N: 12.5,
    F: 1.5e300,
    S: 'é',
    B: true,
    Z: null,
    D: '2020-02-29',
    T: '01:02:03',
    NTZ: '1969-12-31 23:59:58.750',
    LTZ: '2020-01-01 12:00:00.000 +0000',
    TZ: '2020-01-01 12:00:00.000 +0200',
    O: { a: [1, null] },
    A: [1, 'x'],
    V: 'text',
  });
});

test('values and arrays of them are bound', async () => {
  const binds = [7, 1.5, "it's", false, null, new Date(0), JSON.stringify({ k: 1 })];
  const sql = 'select ? a, ? b, ? c, ? d, ? e, year(?::timestamp_tz) f, parse_json(?) g';
  assert.deepEqual(await rows(sql, { binds }), [
    { A: 7, B: 1.5, C: "it's", D: false, E: null, F: 1970, G: { k: 1 } },
  ]);
  await execute('create table bound (k int, v text)');
  const many = Array.from({ length: 2000 }, (_, k) => [k, k % 2 ? null : `v${k}`]);
  const { statement } = await execute('insert into bound values (?, ?)', { binds: many });
  assert.equal(statement.getNumUpdatedRows(), many.length);
  assert.deepEqual(await rows('select * from bound order by k', { rowMode: 'array' }), many);
});

test('a large result streams in order', async () => {
  const count = 50000;
  const sql = `select seq8() n, 'row ' || n s from table(generator(rowcount => ${count})) order by n`;
  const { statement } = await execute(sql, { streamResult: true });
  let next = 0;
  for await (const row of statement.streamRows()) assert.equal(row.S, `row ${next++}`);
  assert.equal(next, count);
});

test('a statement is described without running', async () => {
  const { statement } = await execute('select 1 / 0 as q', { describeOnly: true });
  assert.equal(statement.getColumn('Q').getType(), 'fixed');
});

test('several statements give their results in turn', async () => {
  const seen = [];
  await new Promise((resolve, reject) => {
    admin.execute({
      sqlText: 'select 1 a; select 2 b',
      parameters: { MULTI_STATEMENT_COUNT: 2 },
      complete: (error, statement, result) => {
        if (error) return reject(error);
        seen.push(...result);
        return statement.hasNext() ? statement.NextResult() : resolve();
      },
    });
  });
  assert.deepEqual(seen, [{ A: 1 }, { B: 2 }]);
});

test('another connection fetches the result of an async query', async () => {
  const { statement } = await execute('select 42 a', { asyncExec: true });
  const other = await connect();
  const found = await other.getResultsFromQueryId({ queryId: statement.getQueryId() });
  assert.deepEqual(await found.streamRows().toArray(), [{ A: 42 }]);
});

test('a running statement is cancelled', async () => {
  const error = await new Promise((complete) => {
    admin.execute({ sqlText: 'call system$wait(1000)', complete }).cancel(() => {});
  });
  assert.equal(error.code, '000604');
});

test('each connection has its own transaction', async () => {
  const other = await connect();
  const count = () => rows('select count(*) n from apart');
  for (const sql of ['create table apart (a int)', 'begin', 'insert into apart values (1)']) {
    await execute(sql, {}, other);
  }
  assert.deepEqual(await count(), [{ N: 0 }]);
  await execute('commit', {}, other);
  assert.deepEqual(await count(), [{ N: 1 }]);
});

test('files are put, loaded and got', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'firn-'));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'a.csv'), '1,x\n');
  writeFileSync(join(folder, 'b.csv'), '2,y\n');
  await execute('create table loaded (k int, v text)');
  const put = await rows(`put file://${folder}/*.csv @%loaded/in`);
  assert.deepEqual(put.map((file) => file.status), ['UPLOADED', 'UPLOADED']);
  await execute('copy into loaded');
  assert.deepEqual(await rows('select sum(k) k from loaded'), [{ K: 3 }]);
  await execute(`get @%loaded/in/b file://${folder}`);
  assert.equal(gunzipSync(readFileSync(join(folder, 'b.csv.gz'))).toString(), '2,y\n');
});

test('an expired token is renewed', async () => {
  const connection = await connect({ accessUrl: FIRN_SHORT_TOKENS_URL });
  await execute('set kept = 5', {}, connection);
  await sleep(2100);
  assert.deepEqual(await rows('select $kept k', {}, connection), [{ K: 5 }]);
});

test('a key pair and an access token log in', async () => {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const key = publicKey.export({ type: 'spki', format: 'der' }).toString('base64');
  await execute(`create user robot rsa_public_key = '${key}'`);
  const [{ token_secret: token }] = await rows('alter user robot add pat for_tests');
  for (const credentials of [
    { authenticator: 'SNOWFLAKE_JWT', privateKey: privateKey.export({ type: 'pkcs8', format: 'pem' }) },
    { authenticator: 'PROGRAMMATIC_ACCESS_TOKEN', token },
  ]) {
    const robot = await connect({ username: 'robot', password: undefined, ...credentials });
    assert.deepEqual(await rows('select current_user() u', {}, robot), [{ U: 'ROBOT' }]);
  }
});
