// Posts forms as JSON, uploads files with progress, and shows refusals where they were caused.

import { isNamedField, store } from "./paths.js";

/** @typedef {{ rule: string, message: string }} Fault */
/** @typedef {{ ok: boolean, status: number, body: any }} Answer */

const OFFLINE = { ok: false, status: 0, body: { error: "the server cannot be reached" } };

/**
 * @param {string} url
 * @param {unknown} body
 * @param {string} [method]
 * @returns {Promise<Answer>}
 */
export async function send(url, body, method = "POST") {
  try {
    const headers = { "content-type": "application/json" };
    const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
    return { ok: response.ok, status: response.status, body: await response.json() };
  } catch {
    return OFFLINE;
  }
}

/**
 * Posts something that changes the game. It is refused if this page is out of date.
 * @param {string} url
 * @param {unknown} body
 * @param {string} [revision]
 */
export async function act(url, body, revision = document.body.dataset.revision) {
  document.querySelector("#toast")?.remove();
  const answer = await send(revision ? `${url}?revision=${revision}` : url, body);
  if (answer.ok && answer.body.goto) location.assign(answer.body.goto);
  else if (answer.ok || answer.status === 409) dispatchEvent(new Event("acted"));
  if (!answer.ok) complain(answer.body);
  else if (answer.body.summary) toast([element("li", "", answer.body.summary)], "outcomes");
  return answer;
}

/**
 * Shows an error until it is dismissed, with a link to the rule of each fault.
 * @param {{ error: string, faults?: Fault[] }} problem
 */
export function complain(problem) {
  const lines = (problem.faults ?? [{ rule: "", message: problem.error }]).map((fault) => {
    const line = element("li", "", "");
    if (fault.rule && document.body.dataset.base) {
      const link = element("a", "rule", fault.rule);
      link.setAttribute("href", `${document.body.dataset.base}/rules#${fault.rule}`);
      link.setAttribute("target", "_blank");
      line.append(link, " ");
    }
    line.append(element("span", "sentence", fault.message));
    return line;
  });
  toast(lines, "faults");
}

/**
 * @param {Element[]} lines
 * @param {string} kind
 * @param {number} [milliseconds] how long it stays, if not until it is closed
 */
function toast(lines, kind, milliseconds) {
  document.querySelector("#toast")?.remove();
  const [box, list] = [element("div", "toast", ""), element("ul", kind, "")];
  const close = element("button", "quiet", "Close");
  box.id = "toast";
  box.role = "alert";
  close.addEventListener("click", () => box.remove());
  list.append(...lines);
  box.append(list, close);
  document.body.append(box);
  if (milliseconds) setTimeout(() => box.remove(), milliseconds);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {string} textContent
 */
function element(tag, className, textContent) {
  return Object.assign(document.createElement(tag), { className, textContent });
}

/** @param {HTMLFormElement} form */
async function submit(form) {
  const { post = "", body = "{}", confirm } = form.dataset;
  if (form.ariaBusy || (confirm && !window.confirm(confirm))) return;
  const json = JSON.parse(body);
  for (const field of form.elements) if (isNamedField(field)) store(json, field);
  form.ariaBusy = "true";
  if ((await act(post, json, "anyRevision" in form.dataset ? "" : undefined)).ok) {
    form.reset();
    form.closest("dialog")?.close();
    form.closest("details.popover")?.removeAttribute("open");
  }
  form.ariaBusy = null;
}

/**
 * @param {HTMLElement} zone
 * @param {File} file
 * @returns {Promise<Answer>}
 */
function upload(zone, file) {
  const { upload: url = "", largest } = zone.dataset;
  if (file.size > Number(largest)) {
    const error = `a file may have ${Number(largest) >> 20} MB`;
    return Promise.resolve({ ok: false, status: 413, body: { error } });
  }
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => {
    zone.querySelector("progress")?.setAttribute("value", String(loaded / total));
  };
  request.open("POST", url);
  request.responseType = "json";
  request.send(file);
  return new Promise((resolve) => {
    request.onloadend = () => {
      const { status, response: body } = request;
      resolve(body ? { ok: status === 200, status, body } : OFFLINE);
    };
  });
}

/**
 * @param {HTMLElement} zone
 * @param {File[]} files
 */
async function uploadAll(zone, files) {
  zone.ariaBusy = "true";
  const lines = [];
  for (const file of files) {
    const { ok, body } = await upload(zone, file);
    lines.push(element("li", ok ? "" : "bad", `${file.name}: ${ok ? body.summary : body.error}`));
  }
  zone.ariaBusy = null;
  toast(lines, "outcomes");
  dispatchEvent(new Event("acted"));
}

/** @param {Event} event */
function dropZone({ target }) {
  const zone = target instanceof Element && target.closest("[data-upload]");
  return zone instanceof HTMLElement ? zone : null;
}

// The page may have changed between the two clicks of a double click, so the second is not taken,
// unless it repeats something that is meant to be repeated. `data-press` stands for a form's button.
let lastPressed = "";
document.addEventListener("click", (event) => {
  const control = event.target instanceof Element && event.target.closest("button, [data-press]");
  if (!control) return;
  const proxy = control.getAttribute("data-press");
  const form = proxy ? document.getElementById(proxy) : control.closest("form");
  if (!(form instanceof HTMLFormElement) || !form.dataset.post || control.matches("[type=button]")) return;
  const { body = "", repeats } = form.dataset;
  if (event.detail > 1 && !(repeats !== undefined && body === lastPressed)) {
    event.preventDefault();
    toast([element("li", "", "That was a double click, so it counted once.")], "outcomes", 2500);
  } else if (proxy) submit(form);
  lastPressed = body;
});

document.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || !event.target.dataset.post) return;
  event.preventDefault();
  submit(event.target);
});

document.addEventListener("change", (event) => {
  const [zone, input] = [dropZone(event), event.target];
  if (!zone || !(input instanceof HTMLInputElement)) return;
  uploadAll(zone, [...(input.files ?? [])]);
  input.value = "";
});

document.addEventListener("dragover", (event) => event.preventDefault());

document.addEventListener("drop", (event) => {
  const zone = dropZone(event) ?? document.querySelector("[data-upload]");
  if (!(zone instanceof HTMLElement) || !event.dataTransfer?.files.length) return;
  event.preventDefault();
  uploadAll(zone, [...event.dataTransfer.files]);
});

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.copy) return;
  target.closest("li")?.querySelector("input")?.select();
  // Browsers offer the clipboard only over HTTPS or on this computer; elsewhere it stays selected.
  await navigator.clipboard?.writeText(target.dataset.copy);
  target.textContent = navigator.clipboard ? "Copied" : "Selected";
});
