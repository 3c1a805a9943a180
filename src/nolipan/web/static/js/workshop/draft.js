/** The design that is being edited. It can be undone, survives a reload, and is saved under a name. */

import { ask } from "../asking.js";
import { button, find, part } from "../dom.js";
import { task } from "../learn/task.js";

const MOST_UNDONE = 200;

/**
 * @param {string} id
 * @param {string} message "" hides it
 */
export function showProblem(id, message) {
  part(id).textContent = message;
  part(id).hidden = !message;
}

/** @template {object} Value */
export class Draft {
  /** @type {string[]} */
  #history = [];
  #name = find("#keep [name=name]", HTMLInputElement);
  #kept = `draft ${location.pathname}`;
  #opened;
  #changed;

  /**
   * @param {Value} opened
   * @param {object} page
   * @param {"boards" | "tiles"} page.kind
   * @param {(key: string) => string} page.playAt
   * @param {(value: Value) => object} page.asFile the keys of its file, but for the name
   * @param {() => void} page.changed
   */
  constructor(opened, { kind, playAt, asFile, changed }) {
    this.#opened = JSON.stringify([opened, task.draft.name]);
    this.#changed = changed;
    const [value, name] = JSON.parse(sessionStorage.getItem(this.#kept) ?? this.#opened);
    /** @type {Value} */
    this.value = value;
    this.#name.value = name;
    this.#remember();
    this.#name.addEventListener("input", () => this.#remember());
    button("undo").addEventListener("click", () => this.#become(JSON.parse(this.#history.pop() ?? "")));
    button("revert").addEventListener("click", () => {
      this.#name.value = task.draft.name;
      this.change((draft) => Object.assign(draft, JSON.parse(this.#opened)[0]));
    });
    part("keep").addEventListener("submit", async (event) => {
      event.preventDefault();
      const draft = { ...asFile(this.value), name: this.#name.value };
      part("keep").inert = true;
      const saved = await ask(`/workshop/${kind}`, { key: task.key, draft }, (why) =>
        showProblem("refusal", why),
      );
      part("keep").inert = false;
      if (!saved) return;
      sessionStorage.removeItem(this.#kept);
      location.assign(event.submitter?.id === "save" ? `/workshop#design-${saved.key}` : playAt(saved.key));
    });
  }

  /**
   * @param {(value: Value) => void} edit
   * @param {boolean} continues whether it is undone together with the change before it
   * @returns whether anything changed
   */
  change(edit, continues = false) {
    const before = JSON.stringify(this.value);
    edit(this.value);
    const differs = JSON.stringify(this.value) !== before;
    if (differs && !continues) this.#history = [...this.#history.slice(-MOST_UNDONE), before];
    if (differs) this.#become(this.value);
    else this.#remember();
    return differs;
  }

  /** @param {Value} value */
  #become(value) {
    this.value = value;
    showProblem("refusal", "");
    this.#remember();
    this.#changed();
  }

  #remember() {
    const text = JSON.stringify([this.value, this.#name.value]);
    if (text === this.#opened) sessionStorage.removeItem(this.#kept);
    else sessionStorage.setItem(this.#kept, text);
    button("revert").hidden = text === this.#opened;
    button("undo").disabled = !this.#history.length;
  }
}
