import assert from "node:assert/strict";
import { test } from "node:test";
import { MOST_VERSIONS } from "./edits.js";
import { fromVersion02 } from "./migration.js";
import { codeCell } from "./notebooks.js";
import { Records } from "./records.js";
import { Sheet } from "./sheet.js";

const Q1 = "def first():\n    raise NotImplementedError";
const Q2 = "def second():\n    raise NotImplementedError";
const PROOF = "A long proof, which took all afternoon.";
const code = (id, source) => ({ id, role: "code", source });
const PLANS = [code("q1", Q1), code("q2", Q2)];
const NOTEBOOK = {
  metadata: { language_info: { name: "python", version: "3.11.2" } },
  cells: PLANS.map(({ id, source }) => ({ ...codeCell(id), source, outputs: ["old"] })),
};

// A visit to the page, which begins with what these others have saved.
function visit(others = [], plans = PLANS, id = "book") {
  const records = new Records();
  records.byKey = new Map(others.flatMap((other) => [...(other.records?.byKey ?? other)]));
  const sheet = new Sheet(records, id, plans);
  records.onChange = () => sheet.read();
  return sheet;
}
const cell = (sheet, id) => sheet.entries.find((entry) => entry.id === id);
const texts = (list) => list.map(({ text }) => text);
const sources = (sheet) => sheet.writtenInto(NOTEBOOK).cells.map(({ source }) => source);
function withProof() {
  const sheet = visit();
  cell(sheet, "q1").type(PROOF);
  return sheet;
}

test("typing makes one version, and there is nothing to undo", () => {
  const q1 = cell(visit(), "q1");
  for (let end = 1; end <= PROOF.length; end++) q1.type(PROOF.slice(0, end));
  assert.deepEqual([texts(q1.versions), q1.replaced, q1.earlier], [[PROOF], undefined, []]);
});

test("going on at the next visit leaves nothing to undo either", () => {
  const q1 = cell(visit([withProof()]), "q1");
  q1.type(`${PROOF} QED`);
  assert.deepEqual([q1.text, q1.replaced, q1.earlier], [`${PROOF} QED`, undefined, []]);
});

test("a tab that has not heard of another's text cannot destroy it", (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: 1000 });
  const [a, b] = [withProof(), visit()];
  t.mock.timers.tick(1000);
  cell(b, "q1").type(`${Q1} `);
  assert.equal(cell(visit([a, b]), "q1").replaced.text, PROOF);
});

test("a clock that is put back does not bury new text", (t) => {
  const before = withProof();
  t.mock.timers.enable({ apis: ["Date"], now: 1000 });
  const sheet = visit([before]);
  cell(sheet, "q1").type("newer");
  assert.equal(cell(visit([sheet]), "q1").text, "newer");
});

test("restoring can be undone at a later visit, and after typing the text is still listed", () => {
  const sheet = withProof();
  cell(sheet, "q1").replace(Q1);
  const q1 = cell(visit([sheet]), "q1");
  assert.deepEqual([q1.isEdited, q1.replaced.text], [false, PROOF]);
  q1.type(`${Q1}!`);
  assert.deepEqual([q1.replaced, texts(q1.earlier)], [undefined, [PROOF]]);
});

test("typing over a selection keeps what was there", () => {
  const q1 = cell(withProof(), "q1");
  q1.type("x");
  assert.deepEqual(texts(q1.earlier), [PROOF]);
});

test("only the oldest versions are dropped", () => {
  const q1 = cell(visit(), "q1");
  for (let i = 0; i < MOST_VERSIONS + 5; i++) q1.replace(`${i};`);
  assert.deepEqual([q1.versions.length, q1.versions[0].text], [MOST_VERSIONS, "5;"]);
});

test("an edit follows its cell to another id", () => {
  const next = visit([withProof()], [code("q2", Q1), code("q1", Q2)]);
  assert.deepEqual([cell(next, "q2").text, cell(next, "q1").text], [PROOF, Q2]);
});

test("an edit stays in a revised cell, and a restored cell takes the revision", () => {
  const sheet = withProof();
  cell(sheet, "q2").type("mine");
  cell(sheet, "q2").replace(Q2);
  const next = visit([sheet], [code("q1", "def first(x):\n    pass"), code("q2", "def second(x):\n    pass")]);
  assert.deepEqual(texts(next.entries), [PROOF, "def second(x):\n    pass"]);
  assert.ok(cell(next, "q1").isOutdated);
});

test("an edit whose id went to another cell is kept apart", () => {
  const next = visit([withProof()], [code("q1", "something = 'else'")]);
  assert.deepEqual([cell(next, "q1").isEdited, next.lost.map(texts)], [false, [[PROOF]]]);
});

test("an edit whose cell has gone ends the download, where it cannot run", () => {
  const next = visit([withProof()], [code("q2", Q2)]);
  const last = next.writtenInto(NOTEBOOK).cells.at(-1);
  assert.deepEqual([next.needsDownload, last.cell_type, last.source.endsWith(PROOF)], [true, "raw", true]);
});

test("cells added in two tabs are both in the download", () => {
  const [a, b] = [visit(), visit()];
  cell(a, a.addBelow(cell(a, "q1"))).type("from a");
  cell(b, b.addBelow(cell(b, "q2"))).type("from b");
  assert.deepEqual(sources(visit([a, b])), [Q1, "from a", Q2, "from b"]);
});

test("a deleted cell is neither run nor downloaded, and the one below it keeps its place", () => {
  const sheet = visit();
  const first = cell(sheet, sheet.addBelow(cell(sheet, "q1")));
  first.type("first");
  cell(sheet, sheet.addBelow(first)).type("second");
  first.setRemoved(true);
  assert.deepEqual(sources(sheet), [Q1, "second", Q2]);
  assert.deepEqual(texts(sheet.code), [Q1, "second", Q2]);
  first.setRemoved(false);
  assert.deepEqual(sources(sheet), [Q1, "first", "second", Q2]);
});

test("a download drops the outputs of edited code, and the version of Python", () => {
  const { cells, metadata } = withProof().writtenInto(NOTEBOOK);
  assert.deepEqual([cells[0].outputs, cells[1].outputs], [[], ["old"]]);
  assert.deepEqual(metadata, { language_info: { name: "python" } });
  assert.deepEqual(visit().writtenInto(NOTEBOOK), NOTEBOOK);
});

test("edited code is downloaded as code, even where the notebook has text or nothing", () => {
  for (const cells of [[{ cell_type: "markdown", id: "q1", source: "a folded solution", metadata: {} }], []])
    assert.deepEqual(withProof().writtenInto({ cells }).cells, [{ ...codeCell("q1"), source: PROOF }]);
});

test("work needs downloading until it is downloaded, and again after any change", () => {
  assert.equal(visit().needsDownload, false);
  const sheet = withProof();
  assert.equal(sheet.needsDownload, true);
  sheet.markDownloaded();
  assert.equal(visit([sheet]).needsDownload, false);
  cell(sheet, "q1").replace(Q1);
  assert.equal(sheet.needsDownload, true);
});

test("version 0.2's edits to a notebook that it failed to keep are shown apart", () => {
  const items = new Map(Object.entries({ "file-cell:q1": { original: Q1, text: PROOF }, onFile: true }));
  const sheet = visit([fromVersion02(items)]);
  assert.deepEqual([sheet.hasWork, sheet.lost.map(texts)], [false, [[PROOF]]]);
});

test("version 0.2's edits are older than any made since", () => {
  const items = new Map([["cell:q1", { original: Q1, text: "from an old tab" }]]);
  const q1 = cell(visit([withProof(), fromVersion02(items)]), "q1");
  assert.deepEqual([q1.text, texts(q1.earlier)], [PROOF, ["from an old tab"]]);
});
