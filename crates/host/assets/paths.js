// Reads and writes JSON at paths such as `attack.flights[0].size`.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/**
 * The object or list that holds the value at `path`, and the value's key in it.
 * @param {any} root
 * @param {string} path
 * @returns {[any, string]}
 */
export function locate(root, path) {
  const keys = path.split(/[.[\]]+/).filter(Boolean);
  const last = keys.pop() ?? "";
  return [keys.reduce((holder, key) => (holder[key] ??= {}), root), last];
}

/**
 * Puts a field's value at the path in its `name`. The values of a select, a radio button and a
 * field with `data-json` are JSON. A checkbox with a value adds that JSON to a list, or takes it out.
 * @param {any} root
 * @param {Field} field
 */
export function store(root, field) {
  const [holder, key] = locate(root, field.name);
  const isChecked = field instanceof HTMLInputElement && field.checked;
  if (field.type === "checkbox" && field.hasAttribute("value")) {
    const item = JSON.parse(field.value);
    /** @type {unknown[]} */
    const list = holder[key] ?? [];
    const others = list.filter((other) => JSON.stringify(other) !== JSON.stringify(item));
    holder[key] = isChecked ? [...others, item] : others;
  } else if (field.type === "checkbox") {
    holder[key] = isChecked;
  } else if (field.type === "number") {
    holder[key] = field.value === "" ? null : Number(field.value);
  } else if (field instanceof HTMLSelectElement || isChecked || "json" in field.dataset) {
    holder[key] = JSON.parse(field.value);
  } else if (field.type !== "radio") {
    holder[key] = field.value;
  }
}

/**
 * @param {unknown} target
 * @returns {target is Field}
 */
export function isNamedField(target) {
  const kinds = [HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement];
  return kinds.some((kind) => target instanceof kind && target.name !== "");
}
