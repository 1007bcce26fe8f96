// The part of the form that says which column is which, and what to simulate.
import { make } from "../dom.js";

/**
 * @typedef {{ name: string, rows: number, columns: string[], samples: string[][], usual: Record<string, any> }} Table
 * @typedef {{ name: string, words: string, answers: string[][] }} Question
 */

const UNCHOSEN = ["", "Choose…"];
/** @type {Question} */
const BETTER = {
  name: "better",
  words: "Better is",
  answers: [
    ["higher", "higher, or yes"],
    ["lower", "lower, or no"],
  ],
};
/** @type {Question} */
const RANDOMISED = {
  name: "randomised",
  words: "Was each row randomised, with the same odds throughout?",
  answers: [UNCHOSEN, ["yes", "Yes, by lot"], ["no", "No, or I am not sure"]],
};

/** @type {(words: string, control: HTMLElement) => HTMLElement} */
const field = (words, control) => make("div", {}, make("label", { htmlFor: control.id }, words), control);

/** @param {Question} question */
function list({ name, words, answers }) {
  const options = answers.map(([value, text]) => make("option", { value }, text ?? ""));
  return field(words, make("select", { name, id: `ix-lab-${name}`, required: name !== "chance" }, ...options));
}

/** @type {(name: string, words: string, limits: Partial<HTMLInputElement>) => HTMLElement} */
const amount = (name, words, limits) =>
  field(words, make("input", { type: "number", name, id: `ix-lab-${name}`, required: true, ...limits }));

export class Choices {
  /** @type {string[]} */
  #columns = [];
  #roles = make("div", { className: "ix-lab-row" });
  #questions = make("div", { className: "ix-lab-questions" });
  #features = make("fieldset", { className: "ix-lab-features" });
  element = make(
    "fieldset",
    {},
    this.#roles,
    this.#questions,
    this.#features,
    make(
      "div",
      { className: "ix-lab-row" },
      amount("horizon", "Horizon: rows still to come", { min: "100", max: "10000000", value: "10000" }),
      amount("cap", "Cap on experiments, % of rows", { min: "1", max: "100", value: "10" }),
    ),
  );

  constructor() {
    this.offer();
    this.#roles.onchange = ({ target }) => {
      if (target === this.#control("outcome")) {
        this.#put(BETTER);
        for (const name of ["blank", "nines"]) this.#control(name)?.parentElement?.remove();
      }
      this.#follow();
    };
  }

  /** @param {string} name */
  #control(name) {
    return /** @type {HTMLSelectElement | null} */ (this.element.querySelector(`[name="${name}"]`));
  }

  /** @param {Question} question */
  #put(question) {
    const earlier = this.#control(question.name)?.parentElement;
    if (earlier) earlier.replaceWith(list(question));
    else this.#questions.append(list(question));
  }

  #ticked() {
    return [...this.#features.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
  }

  // A column with a role is no feature, and only a log without chances needs the question.
  #follow(ticked = this.#ticked()) {
    const taken = ["action", "outcome", "chance"].map((role) => this.#control(role)?.value);
    const boxes = this.#columns
      .filter((value) => !taken.includes(value))
      .map((value) =>
        make("label", {}, make("input", { type: "checkbox", value, checked: ticked.includes(value) }), value),
      );
    this.#features.replaceChildren(make("legend", {}, "Features: only what was known beforehand"), ...boxes);
    const asked = this.#control(RANDOMISED.name);
    if (taken[2] || this.element.disabled) asked?.parentElement?.remove();
    else if (!asked) this.#put(RANDOMISED);
  }

  /** @param {Table} [table] With none, the lists are empty. */
  offer(table) {
    this.#columns = table?.columns ?? [];
    const answers = this.#columns.map((name) => [name, name]);
    this.#roles.replaceChildren(
      list({ name: "action", words: "Action", answers: [UNCHOSEN, ...answers] }),
      list({ name: "outcome", words: "Outcome", answers: [UNCHOSEN, ...answers] }),
      list({ name: "chance", words: "Chance", answers: [["", "(none)"], ...answers] }),
      list(BETTER),
    );
    for (const select of this.#roles.querySelectorAll("select"))
      select.value = table?.usual[select.name] ?? select.value;
    this.#questions.replaceChildren();
    this.element.disabled = !table;
    this.#follow(table?.usual.features ?? []);
  }

  /** @param {Question} question What Python cannot tell from the file. */
  ask(question) {
    this.#put({ ...question, answers: [UNCHOSEN, ...question.answers] });
    this.#control(question.name)?.focus();
  }

  // The arguments of `prepare` and `Report` in infex_book.lab.
  values() {
    const lists = [...this.element.querySelectorAll("select")].map(({ name, value }) => [name, value || null]);
    return {
      choices: { ...Object.fromEntries(lists), features: this.#ticked() },
      plan: { horizon: Number(this.#control("horizon")?.value), cap: Number(this.#control("cap")?.value) / 100 },
    };
  }
}
