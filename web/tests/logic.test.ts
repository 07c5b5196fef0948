import assert from "node:assert/strict";
import { it } from "node:test";
import { cellText, type Column } from "../src/api/cells";
import { literal, parseName, quoted, written } from "../src/api/sqlText";
import { csvLines } from "../src/grid/csv";
import { sorted } from "../src/grid/sorting";
import { explain, incidentsOf } from "../src/pipeline/diagnosis";
import { layOut, NODE_HEIGHT, NODE_WIDTH, type Shape } from "../src/pipeline/layout";
import { pipelineOf, type StatusRow } from "../src/pipeline/model";
import { lagCurve } from "../src/table/lagCurve";

const column = (type: string): Column => ({ name: "C", type, precision: 38, scale: 0 });

it("keeps every start of a formula out of CSV, and leaves numbers alone", () => {
  const line = (cell: string | null, type = "text") =>
    csvLines([[cell]], [column(type)], "UTC").trimEnd();
  for (const text of ["=1", "+1", "-1", "@a", " =1", "\u0001=1", "＝1", "\tx", "\rx"])
    assert.equal(line(text), `"'${text}"`);
  assert.equal(line('a;=1\n"@b'), `"a;'=1\n'""@b"`);
  assert.equal(line("a=1, -2"), '"a=1, -2"');
  assert.deepEqual([line("-1.50", "fixed"), line("-inf", "real")], ["-1.50", `"'-inf"`]);
  assert.deepEqual([line(null), line("")], ["", '""']);
});

it("shows times exactly, also before 1970 and in other zones", () => {
  const text = (cell: string, type: string) => cellText(cell, column(type), "Asia/Kolkata");
  assert.equal(text("-0.000000001", "timestamp_ntz"), "1969-12-31 23:59:59.999999999");
  assert.equal(text("0.120000000", "timestamp_ltz"), "1970-01-01 05:30:00.120 +0530");
  assert.equal(text("0.000 960", "timestamp_tz"), "1969-12-31 16:00:00 -0800");
  assert.equal(text("-719162", "date"), "0001-01-01");
  assert.equal(text("3661.000000000", "time"), "01:01:01");
});

it("sorts numbers beyond a double's digits, with NULL last", () => {
  const rows = [["9007199254740993"], [null], ["9007199254740992"], ["-5"]];
  assert.deepEqual(sorted(rows, [column("fixed")], { column: 0, descending: false }).flat(), [
    "-5",
    "9007199254740992",
    "9007199254740993",
    null,
  ]);
});

it("quotes names and texts, and takes nothing else for a name", () => {
  const name = ["DB", 'a."b', "x y"];
  assert.deepEqual([parseName(written(name)), parseName(quoted(name))], [name, name]);
  for (const text of ["", "a.b.c.d", "a; b", '"a" b', '"a', "a\n"])
    assert.equal(parseName(text), null);
  assert.equal(literal("\\'"), "'\\\\'''");
});

it("blames lateness on the slowest table that the others wait for", () => {
  const late = (name: string, inputs: string[], took: number, target_lag: string) =>
    ({
      ...{ name, qualified_name: name, database_name: "D", schema_name: "S", inputs },
      ...{ status: "LATE", target_lag, target_sec: 10, last_refresh_sec: took },
    }) as StatusRow;
  const pipeline = pipelineOf([
    late("A", [], 0.1, "DOWNSTREAM"),
    late("B", ["A"], 30, "DOWNSTREAM"),
    late("C", ["B"], 0.2, "10 seconds"),
  ]);
  const incidents = incidentsOf(pipeline).map(({ cause, affected }) => [
    explain(pipeline, cause),
    ...[cause, ...affected].map(({ name }) => name),
  ]);
  assert.deepEqual(incidents, [
    ["Its last refresh took 30s, too long for a target lag of 10s.", "B", "A", "C"],
  ]);
});

it("breaks the lag curve over idle ticks that were not logged", () => {
  const ending = {
    state: "SUCCEEDED",
    previous_data_timestamp: 0,
    data_timestamp: 4000,
    refresh_end_time: 5000,
  };
  const curve = lagCurve([ending], 60_000, 1000, 62_000);
  assert.deepEqual(
    curve.map((piece) => piece.map(({ seconds }) => seconds)),
    [
      [1, 5],
      [0, 2],
    ],
  );
});

it("lays out 200 tables from left to right without overlap", () => {
  const shape: Shape = Array.from({ length: 200 }, (_, i) => [
    `t${i}`,
    [i - 4, i - 9]
      .filter((input) => Math.floor(input / 25) === Math.floor(i / 25))
      .map((input) => `t${input}`),
  ]);
  const { places, edges } = layOut(shape);
  const all = [...places.values()];
  assert.equal(all.length, 200);
  for (const a of all)
    assert.equal(
      all.filter((b) => Math.abs(a.x - b.x) < NODE_WIDTH && Math.abs(a.y - b.y) < NODE_HEIGHT)
        .length,
      1,
    );
  for (const { points } of edges) assert(points.every(({ x }, i) => x > (points[i - 1]?.x ?? -1)));
});
