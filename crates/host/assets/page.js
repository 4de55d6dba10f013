// Keeps a page up to date, and shows what has happened since the last visit.

import { openDesks } from "./desk.js";
import { morph } from "./morph.js";

const POLL_MS = 400;
const { base, seat = "" } = document.body.dataset;
const revision = () => Number(document.body.dataset.revision);

/** Events with a higher number are news. */
let lastSeen = Number(localStorage.getItem(seat) ?? revision());
/** @type {EventSource | undefined} */
let updates;
let refreshing = Promise.resolve();
/** @type {number | undefined} */
let poll;

function refresh() {
  refreshing = refreshing.then(async () => {
    const response = await fetch(location.href, { headers: { accept: "text/html" } }).catch(() => {});
    if (!response || response.status >= 500) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const toast = document.querySelector("#toast");
    morph(document.body, page.body);
    if (toast) document.body.append(toast);
    dispatchEvent(new Event("refreshed"));
    enliven();
  });
}

function enliven() {
  openDesks();
  showNews();
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  for (const time of document.querySelectorAll("time[data-unix]")) {
    time.textContent = format.format(Number(time.getAttribute("data-unix")) * 1000);
  }
  dispatchEvent(new Event("redrawn"));
}

function showNews() {
  const news = document.getElementById("news");
  if (!news) return;
  const items = [...news.querySelectorAll("li")];
  items.forEach((item) => (item.hidden = Number(item.dataset.number) <= lastSeen));
  const summary = news.querySelector(".count");
  summary?.setAttribute("data-count", String(revision() - lastSeen));
  summary?.setAttribute("data-latest", items.at(-1)?.textContent ?? "");
  news.hidden = revision() <= lastSeen;
  localStorage.setItem(seat, String(revision()));
}

/** Browsers allow few connections to one server, so a hidden tab gives its own up. */
function listen() {
  updates?.close();
  if (!base || document.hidden) return;
  const source = new EventSource(`${base}/api/live`);
  source.onmessage = ({ data }) => Number(data) !== revision() && refresh();
  source.onerror = () => {
    // A proxy's error or a revoked link ends the stream for good; the page then says which.
    if (source.readyState !== EventSource.CLOSED) return;
    refresh();
    setTimeout(() => document.body.dataset.base && listen(), 10_000);
  };
  updates = source;
}

addEventListener("acted", () => {
  // A page that has its own log needs no second telling while one plays.
  lastSeen = document.querySelector("[data-log]") ? Infinity : revision();
  refresh();
});

// Such a link shows another part of the same page, and leaves the map where it is.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-swap]");
  if (!link) return;
  event.preventDefault();
  history.replaceState(null, "", link.getAttribute("href"));
  refresh();
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || !target.matches("[data-dismiss]")) return;
  lastSeen = revision();
  showNews();
});

// Work that the server does in the background has no events, so its page asks again.
addEventListener("redrawn", () => {
  clearTimeout(poll);
  if (document.querySelector("[data-poll]")) poll = setTimeout(refresh, POLL_MS);
});

document.addEventListener("visibilitychange", listen);
addEventListener("pagehide", () => updates?.close());
addEventListener("pageshow", listen);
enliven();
