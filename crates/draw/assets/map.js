// Pans and zooms a map, measures on it, and reports drags of its handles as `map:drag` events and
// picked places as `map:pick`. It changes no draft.

/** @typedef {{ x: number, y: number }} Spot */

const NM = 1852;
/** A press that moves less than this is a click. */
const SLIP_PIXELS = 5;
const KEY_STEP_PIXELS = 12;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {string | null | undefined} text */
const numbers = (text) => (text ?? "").split(" ").map(Number);

/** @type {WeakMap<Element, MapView>} */
const views = new WeakMap();

class MapView {
  /** The fingers or the mouse that are down. @type {Map<number, Spot>} */ #pointers = new Map();
  /** @type {{ handle?: Element, from: Spot, origin: Spot } | undefined} */ #gesture;
  /** @type {Spot} */ #pressed = { x: 0, y: 0 };

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    this.box = /** @type {HTMLElement} */ (svg.parentElement);
    const [north, east, metres, width, height] = numbers(svg.dataset.frame);
    /** The north-west corner, the metres in one of the map's units, and its size in those. */
    this.frame = { north, east, metres, width, height };
    this.readout = this.box.querySelector(".readout");
    this.degrees = numbers(this.readout?.getAttribute("data-degrees"));
    /** Metres a pixel: the most detail, and the scales below which more is shown. */
    this.scales = numbers(svg.dataset.scales);
    this.followed = "";
    this.centre = { x: 0, y: 0 };
    /** The map's units in one pixel. */
    this.unit = 1;
    this.show(svg.dataset.first);
    new ResizeObserver(() => this.#draw()).observe(svg);
    svg.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    svg.addEventListener("pointerdown", (event) => this.#onDown(event));
    svg.addEventListener("pointermove", (event) => this.#onMove(event));
    svg.addEventListener("pointerup", (event) => this.#onUp(event));
    svg.addEventListener("pointercancel", (event) => this.#onUp(event));
    svg.addEventListener("dragstart", (event) => event.preventDefault());
    svg.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {string | undefined} focus left, top, right and bottom */
  show(focus) {
    const [left, top, right, bottom] = numbers(focus);
    const { width, height } = this.svg.getBoundingClientRect();
    this.centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
    // The controls and the scale cover the top and the bottom.
    this.unit = Math.max((right - left) / (width || 1), (bottom - top) / Math.max(height - 70, 1));
    this.#draw();
  }

  /** Brings what the page wants seen into sight, once each time that it changes. */
  follow() {
    const { follow = "" } = this.svg.dataset;
    if (follow && follow !== this.followed) this.#reveal(numbers(follow));
    this.followed = follow;
  }

  /** @param {number[]} box left, top, right and bottom */
  #reveal([left, top, right, bottom]) {
    const { width, height } = this.svg.viewBox.baseVal;
    // A board that is too small to read is worse than one that must be dragged.
    const fitted = Math.max(1, (right - left) / width, (bottom - top) / height);
    const grown = Math.min(fitted, this.scales[2] / this.frame.metres / this.unit);
    const [across, down] = [(width * grown) / 2, (height * grown) / 2];
    this.centre.x = Math.min(Math.max(this.centre.x, right - across), left + across);
    this.centre.y = Math.min(Math.max(this.centre.y, bottom - down), top + down);
    this.unit *= grown;
    this.#draw();
  }

  /** @param {string} command */
  obey(command) {
    if (command === "in" || command === "out") return this.#zoom(command === "in" ? 0.6 : 1 / 0.6);
    if (this.box.dataset.mode === command) delete this.box.dataset.mode;
    else this.box.dataset.mode = command;
    for (const button of this.box.querySelectorAll("[aria-pressed]")) {
      button.ariaPressed = String(button.getAttribute("data-map") === this.box.dataset.mode);
    }
    this.#measure();
    if (this.box.dataset.mode) this.svg.focus({ preventScroll: true });
  }

  /**
   * @param {number} factor
   * @param {Spot} fixed
   */
  #zoom(factor, fixed = this.centre) {
    const widest = (1.5 * this.frame.width) / this.svg.getBoundingClientRect().width;
    const unit = Math.min(Math.max(this.unit * factor, this.scales[0] / this.frame.metres), Math.max(widest, this.unit));
    const share = unit / this.unit;
    const { x, y } = this.centre;
    this.centre = { x: fixed.x + (x - fixed.x) * share, y: fixed.y + (y - fixed.y) * share };
    this.unit = unit;
    this.#draw();
  }

  #draw() {
    const { width, height } = this.svg.getBoundingClientRect();
    const [across, down] = [width * this.unit, height * this.unit];
    const x = (this.centre.x = Math.min(Math.max(this.centre.x, 0), this.frame.width));
    const y = (this.centre.y = Math.min(Math.max(this.centre.y, 0), this.frame.height));
    const scale = this.unit * this.frame.metres;
    this.svg.setAttribute("viewBox", `${x - across / 2} ${y - down / 2} ${across} ${down}`);
    this.svg.style.setProperty("--unit", String(this.unit));
    this.svg.dataset.zoom = scale < this.scales[1] ? "near" : scale < this.scales[2] ? "middling" : "far";
    if (!this.readout) return;
    const miles = [0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50].find((nm) => (nm * NM) / scale > 60) ?? 100;
    const bar = /** @type {HTMLElement} */ (this.box.querySelector(".scale span"));
    bar.style.width = `${(miles * NM) / scale}px`;
    bar.textContent = `${miles} NM`;
  }

  /** @param {MouseEvent} event */
  #spot({ clientX, clientY }) {
    const { left, top, width, height } = this.svg.getBoundingClientRect();
    const x = this.centre.x + (clientX - left - width / 2) * this.unit;
    return { x, y: this.centre.y + (clientY - top - height / 2) * this.unit };
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    event.preventDefault();
    this.#zoom(Math.exp(Math.max(-1, Math.min(1, event.deltaY / 100)) / 4), this.#spot(event));
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.button !== 0 || target.closest("[data-set]")) return;
    const handle = (!this.box.dataset.mode && target.closest(".handle")) || undefined;
    const from = this.#spot(event);
    this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    this.#gesture = this.#pointers.size > 1 ? undefined : { handle, from, origin: handle ? place(handle) : from };
    // The server redraws the map during a drag, and must not pull the handle back.
    if (this.#gesture) handle?.setAttribute("data-local", "transform data-local");
    // Capturing the pointer takes its click away, so a link keeps it until it has clearly moved.
    this.#pressed = { x: event.clientX, y: event.clientY };
    if (!target.closest("a, [data-press]")) this.svg.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    const [spot, last] = [this.#spot(event), this.#pointers.get(event.pointerId)];
    this.#describe(spot);
    if (!last) return;
    const now = { x: event.clientX, y: event.clientY };
    if (distance(now, this.#pressed) > SLIP_PIXELS) this.svg.setPointerCapture(event.pointerId);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== last);
    this.#pointers.set(event.pointerId, now);
    if (other) {
      this.#zoom(distance(last, other) / distance(now, other) || 1, spot);
    } else if (this.#gesture?.handle) {
      const { from, origin } = this.#gesture;
      this.#drag(this.#gesture, { x: origin.x + spot.x - from.x, y: origin.y + spot.y - from.y });
    } else if (this.#gesture && this.box.dataset.mode === "ruler") {
      this.#measure(this.#gesture.from, spot);
    } else {
      this.#pan(last.x - now.x, last.y - now.y);
    }
  }

  /** @param {PointerEvent} event */
  #onUp(event) {
    if (this.#gesture && this.box.dataset.mode === "pick") this.#pick(this.#spot(event));
    this.#gesture?.handle?.removeAttribute("data-local");
    this.#pointers.delete(event.pointerId);
    this.#gesture = undefined;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const handle = /** @type {Element} */ (event.target).closest(".handle");
    const pixels = KEY_STEP_PIXELS * (event.shiftKey ? 5 : 1);
    const [x, y] = ARROWS[event.key]?.map((direction) => direction * pixels) ?? [];
    if (event.key === "+" || event.key === "=") this.obey("in");
    else if (event.key === "-") this.obey("out");
    else if (event.key === "Enter" && this.box.dataset.mode === "pick") this.#pick(this.centre);
    else if (x === undefined) return;
    else if (handle) {
      const origin = place(handle);
      const to = { x: origin.x + x * this.unit, y: origin.y + y * this.unit };
      // A handle that snaps moves on to the next choice that lies that way.
      const isAhead = (/** @type {Spot} */ spot) => (spot.x - origin.x) * x + (spot.y - origin.y) * y > 0;
      this.#drag({ handle, origin }, to, isAhead);
    } else this.#pan(x * 4, y * 4);
    event.preventDefault();
  }

  /**
   * @param {number} x pixels
   * @param {number} y pixels
   */
  #pan(x, y) {
    this.centre = { x: this.centre.x + x * this.unit, y: this.centre.y + y * this.unit };
    this.#draw();
    this.#describe(this.centre);
  }

  /**
   * @param {{ handle?: Element, origin: Spot }} gesture
   * @param {Spot} to
   * @param {(spot: Spot) => boolean} isCandidate
   */
  #drag(gesture, to, isCandidate = () => true) {
    const { handle, origin } = gesture;
    const snap = handle?.getAttribute("data-snap");
    const choices = snap ? [...this.svg.querySelectorAll(`.${snap}`)].filter((one) => isCandidate(place(one))) : [];
    const choice = choices.sort((a, b) => distance(place(a), to) - distance(place(b), to)).at(0);
    if (snap && !choice) return;
    const { x, y } = choice ? place(choice) : to;
    const by = [(origin.y - y) * this.frame.metres, (x - origin.x) * this.frame.metres];
    const value = choice && JSON.parse(choice.getAttribute("data-value") ?? "");
    handle?.setAttribute("transform", `translate(${x} ${y})`);
    handle?.dispatchEvent(new CustomEvent("map:drag", { bubbles: true, detail: { gesture, by, value } }));
  }

  /** @param {Spot} spot */
  #pick({ x, y }) {
    const detail = [Math.round(this.frame.north - y * this.frame.metres), Math.round(this.frame.east + x * this.frame.metres)];
    this.obey("pick");
    this.svg.dispatchEvent(new CustomEvent("map:pick", { bubbles: true, detail }));
  }

  /**
   * @param {Spot} [from]
   * @param {Spot} [to]
   */
  #measure(from, to) {
    const [line, end, text] = ["path", "g", "text"].map((tag) => this.svg.querySelector(`.ruler ${tag}`));
    line?.setAttribute("d", from && to ? `M${from.x} ${from.y} ${to.x} ${to.y}` : "");
    if (text) text.textContent = "";
    if (!from || !to || !text) return;
    const heading = Math.round((Math.atan2(to.x - from.x, from.y - to.y) * 180) / Math.PI + 360) % 360;
    const miles = (distance(from, to) * this.frame.metres) / NM;
    end?.setAttribute("transform", `translate(${to.x} ${to.y})`);
    text.textContent = `${String(heading).padStart(3, "0")}° ${miles.toFixed(1)} NM`;
  }

  /**
   * Shows a spot's latitude and longitude, between those of the grid that the server sent.
   * @param {Spot} spot
   */
  #describe({ x, y }) {
    if (!this.readout) return;
    const { degrees } = this;
    const side = Math.sqrt(degrees.length / 2);
    const [across, down] = [x / this.frame.width, y / this.frame.height].map((share) => share * (side - 1));
    const [column, row] = [across, down].map((cells) => Math.min(Math.max(Math.floor(cells), 0), side - 2));
    const angles = ["NS", "EW"].map((letters, axis) => {
      const [top, bottom] = [row, row + 1].map((line) => {
        const index = (line * side + column) * 2 + axis;
        return degrees[index] + (degrees[index + 2] - degrees[index]) * (across - column);
      });
      const angle = top + (bottom - top) * (down - row);
      const tenths = Math.round(Math.abs(angle) * 600);
      const minutes = ((tenths % 600) / 10).toFixed(1).padStart(4, "0");
      return `${Math.floor(tenths / 600)}°${minutes}′${letters[Number(angle < 0)]}`;
    });
    /** @type {Element} */ (this.box.querySelector(".place")).textContent = angles.join(" ");
  }
}

/** @param {Element} pin */
function place(pin) {
  const [x, y] = numbers(pin.getAttribute("transform")?.slice("translate(".length, -1));
  return { x, y };
}

/**
 * @param {Spot} a
 * @param {Spot} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The view of the page's map, if it has one. */
function view() {
  const svg = document.querySelector("svg.map");
  if (!(svg instanceof SVGSVGElement)) return undefined;
  if (!views.has(svg)) views.set(svg, new MapView(svg));
  return views.get(svg);
}

document.addEventListener("click", ({ target }) => {
  const control = target instanceof Element && target.closest("[data-map], [data-focus]");
  if (!(control instanceof HTMLElement)) return;
  if (control.dataset.map) view()?.obey(control.dataset.map);
  // A summary shows its part of the map when it opens, not when it closes.
  else if (!control.matches("details[open] > summary")) view()?.show(control.dataset.focus);
});

// A picked place goes into the form of the page's dialog for it.
document.addEventListener("map:pick", (event) => {
  const dialog = document.querySelector("dialog[data-pick]");
  if (!(dialog instanceof HTMLDialogElement)) return;
  const place = dialog.querySelector("input[data-json]");
  place?.setAttribute("value", JSON.stringify(/** @type {CustomEvent} */ (event).detail));
  dialog.showModal();
});

addEventListener("redrawn", () => view()?.follow());
view()?.follow();
