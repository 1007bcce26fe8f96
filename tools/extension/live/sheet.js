// One notebook with the reader's work on it: the book's copy, or one that they loaded.
import { Entry, homeOf, isOwn } from "./edits.js";
import { codeCell } from "./notebooks.js";
import { uniqueId } from "./records.js";

/** @import { Version } from "./edits.js" */
/** @import { Notebook, Plan } from "./notebooks.js" */
/** @import { Records } from "./records.js" */

export const BOOK = "book";
const LOST = "You wrote this in a cell that is no longer here:\n\n";

/** @type {(records: Records, sheet: string) => number} */
const lastChange = (records, sheet) => records.list(`${sheet}/`).at(-1)?.at ?? 0;

/** @type {(records: Records, sheet: string) => boolean} */
export const hasChangedSinceDownload = (records, sheet) =>
  lastChange(records, sheet) > (records.get(`downloaded/${sheet}`)?.at ?? 0);

export class Sheet {
  /** @type {Entry[]} In order, with those that were added or removed. */
  entries = [];
  /** @type {Version[][]} The versions of each cell that this edition lacks. */
  lost = [];
  /** @type {Map<string, Entry>} */
  #added = new Map();

  /**
   * @param {Records} records
   * @param {string} id
   * @param {Plan[]} plans
   */
  constructor(records, id, plans) {
    this.records = records;
    this.id = id;
    this.given = plans.map((plan) => new Entry(plan, records, id));
    this.read();
  }

  // Call it whenever the records have changed.
  read() {
    const { records, id } = this;
    const entries = [...this.given];
    for (const { cell, after } of records.list(`${id}/added/`)) {
      const entry =
        this.#added.get(cell) ?? new Entry({ id: cell, role: "code", source: "", isExtra: true }, records, id);
      this.#added.set(cell, entry);
      entries.splice(entries.findIndex((each) => each.id === after) + 1 || entries.length, 0, entry);
    }
    for (const entry of entries) {
      entry.versions = [];
      entry.isRemoved = Boolean(records.get(`${id}/removed/${entry.id}`)?.isRemoved);
    }
    /** @type {Map<string, Version[]>} */
    const lost = new Map();
    for (const version of /** @type {Version[]} */ (records.list(""))) {
      const [sheet, kind] = version.key.split("/");
      // The book's copy also shows the edits to any notebook that could not itself be saved.
      const isOrphan = id === BOOK && !records.get(`file/${sheet}`);
      if (kind !== "edit" || (sheet !== id && !isOrphan)) continue;
      const home = sheet === id && homeOf(version, entries);
      const cell = version.cell ? `${sheet} ${version.cell} ${version.original}` : version.key;
      if (home) home.versions.push(version);
      else lost.set(cell, [...(lost.get(cell) ?? []), version]);
    }
    this.entries = entries;
    this.lost = [...lost.values()].filter((versions) => isOwn(versions.at(-1)));
  }

  // Those that a kernel may be sent.
  get code() {
    return this.entries.filter(({ role, isRemoved }) => !isRemoved && role !== "text" && role !== "written");
  }

  get hasWork() {
    const hasLost = this.lost.some(([{ key }]) => key.startsWith(`${this.id}/`));
    return hasLost || this.entries.some((entry) => (entry.isRemoved ? entry.source : entry.isEdited));
  }

  get needsDownload() {
    const wasDownloaded = Boolean(this.records.get(`downloaded/${this.id}`));
    return (this.hasWork || wasDownloaded) && hasChangedSinceDownload(this.records, this.id);
  }

  markDownloaded() {
    if (this.needsDownload) this.records.put(`downloaded/${this.id}`, { at: lastChange(this.records, this.id) });
  }

  /**
   * Returns the new cell's id.
   * @param {Entry} entry
   */
  addBelow(entry) {
    const cell = `added-${uniqueId()}`;
    this.records.set(`${this.id}/added/${cell}`, { cell, after: entry.id });
    return cell;
  }

  /**
   * A copy of the notebook, with the reader's work in it.
   * @param {Notebook} notebook
   * @returns {Notebook}
   */
  writtenInto(notebook) {
    const cells = [...notebook.cells];
    let place = -1;
    for (const entry of this.entries) {
      const { id, text, plan } = entry;
      if (this.#added.has(id)) cells.splice(place + 1, 0, codeCell(id));
      const found = cells.findIndex((cell) => cell.id === id);
      if (found < 0 && !entry.isEdited) continue;
      // The notebook is fetched, and so may be of a later edition than the page.
      place = found < 0 ? cells.push(codeCell(id)) - 1 : found;
      const source = plan.check ? `${text.trimEnd()}\n\n\n${plan.check}` : text;
      const unrun = entry.role === "code" && { ...codeCell(id), metadata: cells[place].metadata };
      if (entry.isEdited) cells[place] = { ...(unrun || cells[place]), source };
    }
    // Raw, since it may be code or prose, and must not run in place of an answer.
    for (const versions of this.lost)
      cells.push({ cell_type: "raw", id: `lost-${uniqueId()}`, metadata: {}, source: LOST + versions.at(-1)?.text });
    const removed = new Set(this.entries.filter(({ isRemoved }) => isRemoved).map(({ id }) => id));
    const metadata = structuredClone(notebook.metadata);
    // The grader reads it as the Python that the code was written for.
    if (this.code.some(({ isEdited }) => isEdited)) delete metadata?.language_info?.version;
    return { ...notebook, metadata, cells: cells.filter(({ id }) => !removed.has(id)) };
  }
}
