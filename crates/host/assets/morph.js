// Changes an element in place to match a newer one, so that focus, scrolling and typing survive.

/**
 * The attributes in `data-local`, and `open`, belong to the browser. An element with `data-keep`
 * is left alone until that value changes. What was typed stays unless `resetFields` is set.
 * @param {Element} old
 * @param {Element} fresh
 * @param {boolean} [resetFields]
 */
export function morph(old, fresh, resetFields = false) {
  if (old.hasAttribute("data-keep")) return;
  const local = ["open", "aria-busy", ...(old.getAttribute("data-local") ?? "").split(" ")];
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (local.includes(name) || old.getAttribute(name) === value) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, fresh, resetFields);
  if (resetFields) resetField(old);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {boolean} resetFields
 */
function morphChildren(old, fresh, resetFields) {
  const unmatched = [...old.childNodes];
  const children = [...fresh.childNodes].map((child) => {
    const index = unmatched.findIndex((candidate) => identity(candidate) === identity(child));
    if (index < 0) return child;
    const [match] = unmatched.splice(index, 1);
    if (match instanceof Element && child instanceof Element) morph(match, child, resetFields);
    else if (match.nodeValue !== child.nodeValue) match.nodeValue = child.nodeValue;
    return match;
  });
  unmatched.forEach((child) => child.remove());
  children.forEach((child, index) => {
    if (old.childNodes[index] !== child) old.insertBefore(child, old.childNodes[index] ?? null);
  });
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const keys = ["id", "name", "data-keep", "data-drag", "data-body"];
  // Whether a fold is open is kept, so it must not pass for a fold of another kind.
  if (node instanceof HTMLDetailsElement) keys.push("class");
  return [node.nodeName, ...keys.map((key) => node.getAttribute(key))].join();
}

/** @param {Element} field */
function resetField(field) {
  if (field instanceof HTMLOptionElement) field.selected = field.defaultSelected;
  if (field instanceof HTMLInputElement) field.checked = field.defaultChecked;
  const isTyped = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  if (isTyped && field !== document.activeElement && field.value !== field.defaultValue) {
    if (!["checkbox", "radio"].includes(field.type)) field.value = field.defaultValue;
  }
}
