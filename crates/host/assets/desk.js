// The one owner of a draft. It knows no rule: it changes the draft at the paths that the markup
// names, and the server checks the result and draws it.
//
//   name="PATH"                     a field sets the value
//   data-set, data-insert="PATH"    a button sets or inserts its data-value
//   data-remove="PATH"              a button removes an item of a list
//   data-drag="PATH"                a handle on a map moves every point of the value
//   data-tool="NAME"                a button asks the server to change the draft
//   data-desk="undo|redo|submit"

import { act, complain, send } from "./forms.js";
import { morph } from "./morph.js";
import { isNamedField, locate, store } from "./paths.js";

const SAVE_AFTER_MS = 400;
const RETRY_AFTER_MS = 3000;

/** @type {WeakSet<Element>} */
const opened = new WeakSet();

export function openDesks() {
  for (const root of document.querySelectorAll(".desk")) {
    if (root instanceof HTMLElement && !opened.has(root)) new Desk(root);
    opened.add(root);
  }
}

class Desk {
  /** @type {string[]} */ #past = [];
  /** @type {string[]} */ #future = [];
  /** Edits of one field, or one drag, are one step to undo. @type {unknown} */ #gesture;
  /** The value under a handle when its drag began. @type {unknown} */ #dragged;
  /** @type {string | undefined} */ #tool;
  /** @type {Promise<void> | undefined} */ #drawing;
  /** @type {number | undefined} */ #saveTimer;
  #saving = Promise.resolve();
  #isStale = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** The draft as JSON: an object with one key, which paths start below. */
    this.draft = root.dataset.draft ?? "";
    this.saved = this.draft;
    this.version = Number(root.dataset.version);
    root.addEventListener("input", ({ target }) => this.#onInput(target));
    root.addEventListener("click", ({ target }) => this.#onClick(target));
    root.addEventListener("map:drag", (event) => this.#onDrag(/** @type {CustomEvent} */ (event)));
    addEventListener("refreshed", () => root.isConnected && this.#redraw());
    addEventListener("keydown", (event) => this.#onKey(event));
    addEventListener("beforeunload", (event) => this.#isUnsaved() && event.preventDefault());
    this.#show("");
    // On a slow line, someone may have filled a field in before this script arrived.
    for (const field of root.querySelectorAll("[name]")) if (isChanged(field)) this.#onInput(field);
  }

  /** @param {EventTarget | null} field */
  #onInput(field) {
    if (!isNamedField(field) || field.form || !field.validity.valid) return;
    const isTyping = !["checkbox", "radio", "select-one"].includes(field.type);
    this.#edit((value) => store(value, field), isTyping ? field : {});
  }

  /** @param {EventTarget | null} target */
  #onClick(target) {
    const selector = "[data-set], [data-insert], [data-remove], [data-tool], [data-desk]";
    const button = target instanceof Element && target.closest(selector);
    if (!(button instanceof HTMLElement || button instanceof SVGElement)) return;
    const { set, insert, remove, tool, desk, value = "null" } = button.dataset;
    if (desk === "submit") return this.#submit();
    if (desk) return this.#travel(desk === "undo");
    this.#tool = tool;
    this.#edit((root) => {
      const [holder, key] = locate(root, set ?? insert ?? remove ?? "");
      if (set) holder[key] = JSON.parse(value);
      if (insert) holder.splice(Number(key), 0, JSON.parse(value));
      if (remove) holder.splice(Number(key), 1);
    }, {});
  }

  /** @param {CustomEvent<{ gesture: object, by: number[], value?: unknown }>} event */
  #onDrag({ target, detail: { gesture, by, value } }) {
    const path = target instanceof Element && target.getAttribute("data-drag");
    const isNew = gesture !== this.#gesture;
    this.#edit((root) => {
      const [holder, key] = locate(root, path || "");
      if (isNew) this.#dragged = holder[key];
      holder[key] = value ?? shifted(this.#dragged, by);
    }, gesture);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    const isTyping = isNamedField(event.target) && ["text", "textarea"].includes(event.target.type);
    if (!this.root.isConnected || isTyping || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    this.#travel(key === "z" && !event.shiftKey);
  }

  /**
   * @param {(value: any) => void} change
   * @param {unknown} gesture
   */
  #edit(change, gesture) {
    if (gesture !== this.#gesture) this.#past.push(this.draft);
    [this.#gesture, this.#future] = [gesture, []];
    const draft = JSON.parse(this.draft);
    change(Object.values(draft)[0]);
    this.#replace(JSON.stringify(draft));
  }

  /** @param {boolean} isBack */
  #travel(isBack) {
    const [from, to] = isBack ? [this.#past, this.#future] : [this.#future, this.#past];
    const draft = from.pop();
    if (!draft) return;
    this.#jump(draft, to);
  }

  /**
   * Shows another draft, also in the field that is being typed in.
   * @param {string} draft
   * @param {string[]} history where the present one is kept
   */
  #jump(draft, history) {
    history.push(this.draft);
    this.#gesture = undefined;
    if (isNamedField(document.activeElement)) document.activeElement.blur();
    this.#replace(draft);
  }

  /** @param {string} draft */
  #replace(draft) {
    this.draft = draft;
    this.#redraw();
    this.#saveLater(SAVE_AFTER_MS);
  }

  #redraw() {
    this.#isStale = true;
    this.#drawing ??= this.#draw().finally(() => (this.#drawing = undefined));
  }

  /** Asks for one drawing at a time, until the newest draft is the one on show. */
  async #draw() {
    while (this.#isStale) {
      const [sent, tool] = [this.draft, this.#tool];
      [this.#isStale, this.#tool] = [false, undefined];
      const answer = await send(this.root.dataset.draw ?? "", { draft: JSON.parse(sent), tool });
      if (!answer.ok) return complain(answer.body);
      const isNewest = this.draft === sent;
      if (isNewest) this.draft = JSON.stringify(answer.body.draft);
      if (this.saved === sent && !tool && isNewest) this.saved = this.draft;
      const page = new DOMParser().parseFromString(answer.body.html, "text/html");
      for (const fresh of page.querySelectorAll("body > [id], body > svg > [id]")) {
        const old = document.getElementById(fresh.id);
        if (old) morph(old, fresh, isNewest);
      }
      dispatchEvent(new Event("redrawn"));
    }
  }

  /** @param {number} delay */
  #saveLater(delay) {
    this.#show(this.root.dataset.chapter ? "Saving…" : "");
    clearTimeout(this.#saveTimer);
    this.#saveTimer = setTimeout(() => (this.#saving = this.#saving.then(() => this.#save())), delay);
  }

  async #save() {
    await this.#drawing;
    const { chapter } = this.root.dataset;
    if (!chapter || !this.root.isConnected) return;
    if (!this.#isUnsaved()) return this.#show("Draft saved");
    const [url, draft] = [`${document.body.dataset.base}/api/draft`, this.draft];
    const body = { chapter, version: this.version, action: JSON.parse(draft) };
    const answer = await send(url, body, "PUT");
    if (answer.ok) {
      [this.version, this.saved] = [answer.body.version, draft];
      return this.#show(this.#isUnsaved() ? "Saving…" : "Draft saved");
    }
    if (answer.status === 409) await this.#meetOtherDraft(url);
    if (answer.status === 0 || answer.status >= 500) this.#saveLater(RETRY_AFTER_MS);
    this.#show("Not saved");
  }

  /**
   * Another window saved first. Its draft is shown, and this one is kept one undo away.
   * @param {string} url
   */
  async #meetOtherDraft(url) {
    const other = (await send(url, undefined, "GET")).body;
    if (other?.chapter !== this.root.dataset.chapter) return;
    [this.version, this.saved] = [other.version, JSON.stringify(other.action)];
    this.#jump(this.saved, this.#past);
    complain({ error: "another window saved this draft, and its version is shown: undo brings yours back" });
  }

  async #submit() {
    await this.#drawing;
    clearTimeout(this.#saveTimer);
    await (this.#saving = this.#saving.then(() => this.#save()));
    await act(this.root.dataset.submit ?? "", JSON.parse(this.draft));
  }

  #isUnsaved() {
    return this.root.isConnected && Boolean(this.root.dataset.chapter) && this.saved !== this.draft;
  }

  /** @param {string} status */
  #show(status) {
    const output = this.root.querySelector(".saved");
    if (output) output.textContent = status;
    this.root.querySelector("[data-desk=undo]")?.toggleAttribute("disabled", !this.#past.length);
    this.root.querySelector("[data-desk=redo]")?.toggleAttribute("disabled", !this.#future.length);
  }
}

/**
 * Whether a field no longer shows what the server wrote.
 * @param {Element} field
 */
function isChanged(field) {
  if (field instanceof HTMLSelectElement) return [...field.options].some((option) => option.defaultSelected && !option.selected);
  if (field instanceof HTMLInputElement && field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field instanceof HTMLInputElement && field.type === "radio") return field.checked && !field.defaultChecked;
  const isText = field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement;
  return isText && field.value !== field.defaultValue;
}

/**
 * `value` with every `[north, east]` in it moved.
 * @param {any} value
 * @param {number[]} by
 * @returns {any}
 */
function shifted(value, by) {
  if (typeof value?.[0] === "number") return by.map((metres, axis) => Math.round(value[axis] + metres));
  if (Array.isArray(value)) return value.map((item) => shifted(item, by));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, shifted(item, by)]));
}
