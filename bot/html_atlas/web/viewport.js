// A map that pans and zooms. Panning is the browser's own scrolling, so a swipe needs nothing here.

const CLOSEST = 2.5;
const DRAG_STARTS = 5; // pixels
const IN_SIGHT = 70; // pixels of something, which a pan always leaves in view
const AT_REST = 200; // milliseconds after a pan
const ZOOM_KEYS = { "+": 1.6, "=": 1.6, "-": 0.625, 0: 0 };
const PAN_KEYS = { ArrowLeft: [-60, 0], ArrowRight: [60, 0], ArrowUp: [0, -60], ArrowDown: [0, 60] };

export class Viewport {
  /** `sights` gives the parts of the board that have something on them. */
  constructor(map, sights) {
    this.sights = sights;
    this.isInAPage = Boolean(map.closest(".page")); // which a wheel or one finger must still scroll
    this.view = map.querySelector(".viewport");
    this.board = map.querySelector(".board");
    this.width = Number(this.board.dataset.width);
    this.height = Number(this.board.dataset.height);
    this.scale = 0;
    for (const button of map.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", () => this.zoom(Number(button.dataset.zoom)));
    }
    this.listenToWheel();
    this.listenToPans();
    this.listenToDrags();
    this.listenToPinches();
  }

  /** The scale at which all of the board shows. */
  get farthest() {
    return Math.min(1, this.view.clientWidth / this.width, this.view.clientHeight / this.height);
  }

  get centre() {
    const { left, top, width, height } = this.view.getBoundingClientRect();
    return { x: left + width / 2, y: top + height / 2 };
  }

  setScale(wanted) {
    this.scale = Math.max(this.farthest, Math.min(CLOSEST, wanted));
    // Not through a CSS variable, which would have the browser restyle every symbol on the board.
    this.board.style.width = `${this.width * this.scale}px`;
    this.board.style.height = `${this.height * this.scale}px`;
    this.board.classList.toggle("far", this.scale < 0.45);
    this.board.classList.toggle("very-far", this.scale < 0.24);
  }

  /** Whatever is at `point` on the screen stays there. */
  zoom(factor, point = this.centre) {
    if (!factor) {
      this.showAll();
      return;
    }
    const before = this.board.getBoundingClientRect();
    this.setScale(this.scale * factor);
    const after = this.board.getBoundingClientRect();
    const growth = after.width / before.width;
    this.view.scrollBy(
      after.left + (point.x - before.left) * growth - point.x,
      after.top + (point.y - before.top) * growth - point.y,
    );
  }

  /** A point of the screen, in the board's own pixels. */
  onBoard(point) {
    const { left, top } = this.board.getBoundingClientRect();
    return { x: (point.x - left) / this.scale, y: (point.y - top) / this.scale };
  }

  boxOf(element) {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const [first, last] = [this.onBoard({ x: left, y: top }), this.onBoard({ x: right, y: bottom })];
    return { left: first.x, top: first.y, right: last.x, bottom: last.y };
  }

  middleOf(element) {
    const { left, top, right, bottom } = this.boxOf(element);
    return { x: (left + right) / 2, y: (top + bottom) / 2 };
  }

  /** What is in the middle of the view, and at what scale. `show` brings it back. */
  get shown() {
    return this.scale && this.view.clientWidth
      ? { ...this.onBoard(this.centre), scale: this.scale }
      : undefined;
  }

  show({ x, y, scale }) {
    this.setScale(scale);
    const now = this.onBoard(this.centre);
    this.view.scrollBy((x - now.x) * this.scale, (y - now.y) * this.scale);
  }

  showAll() {
    this.show({ x: this.width / 2, y: this.height / 2, scale: 0 });
  }

  fill(element) {
    const { left, top, right, bottom } = this.boxOf(element);
    const scale = Math.min(this.view.clientWidth / (right - left), this.view.clientHeight / (bottom - top));
    this.show({ ...this.middleOf(element), scale });
  }

  /** If the view has come to rest on nothing, slide it to the nearest thing. */
  keepSomethingInSight() {
    if (!this.view.clientWidth) {
      return;
    }
    const view = this.boxOf(this.view);
    const margin = IN_SIGHT / this.scale;
    const slide = (first, last, start, end) => {
      const wanted = Math.min(margin, (last - first) / 2);
      return Math.max(0, first + wanted - end) - Math.max(0, start - last + wanted);
    };
    const [nearest] = this.sights()
      .map((box) => [
        slide(box.left, box.right, view.left, view.right),
        slide(box.top, box.bottom, view.top, view.bottom),
      ])
      .sort((one, other) => Math.hypot(...one) - Math.hypot(...other));
    if (nearest && Math.hypot(...nearest) * this.scale > 2) {
      this.view.scrollBy(nearest[0] * this.scale, nearest[1] * this.scale);
    }
  }

  /** Says whether the key was one of the map's. */
  press(key) {
    if (!this.view.clientWidth) {
      return false;
    }
    if (key in ZOOM_KEYS) {
      this.zoom(ZOOM_KEYS[key]);
    } else if (key in PAN_KEYS) {
      this.view.scrollBy(...PAN_KEYS[key]);
    }
    return key in ZOOM_KEYS || key in PAN_KEYS;
  }

  listenToPans() {
    let timer;
    const restSoon = () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.isHeld || this.keepSomethingInSight(), AT_REST);
    };
    this.view.addEventListener("scroll", restSoon);
    for (const kind of ["mousedown", "touchstart"]) {
      this.view.addEventListener(kind, () => (this.isHeld = true), { passive: true });
    }
    for (const kind of ["mouseup", "touchend", "touchcancel"]) {
      addEventListener(kind, () => {
        if (this.isHeld) {
          this.isHeld = false;
          restSoon();
        }
      });
    }
  }

  listenToWheel() {
    const onWheel = (event) => {
      if (this.isInAPage && !event.ctrlKey) {
        return;
      }
      event.preventDefault();
      const step = Math.max(-0.4, Math.min(0.4, -event.deltaY / (event.ctrlKey ? 100 : 300)));
      this.zoom(Math.exp(step), { x: event.clientX, y: event.clientY });
    };
    this.view.addEventListener("wheel", onWheel, { passive: false });
  }

  listenToDrags() {
    let travelled = 0;
    let last;
    // Not by `movementX`, whose units differ from browser to browser.
    const onMove = (event) => {
      travelled += Math.hypot(last.clientX - event.clientX, last.clientY - event.clientY);
      this.view.scrollBy(last.clientX - event.clientX, last.clientY - event.clientY);
      last = event;
    };
    this.view.addEventListener("pointerdown", (event) => {
      [travelled, last] = [0, event];
      if (event.pointerType === "mouse" && event.button === 0) {
        addEventListener("pointermove", onMove);
      }
    });
    addEventListener("pointerup", () => removeEventListener("pointermove", onMove));
    this.view.addEventListener("dragstart", (event) => event.preventDefault());
    this.view.addEventListener("click", (event) => {
      if (travelled > DRAG_STARTS && event.detail) {
        event.preventDefault(); // a drag that ends on a system doesn't open it
      }
    });
  }

  listenToPinches() {
    let spread = 0;
    let middle;
    const onTouch = (event) => {
      const [one, other] = event.touches;
      const [before, from] = [spread, middle];
      spread = other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
      middle = other && { x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2 };
      if (before && spread) {
        if (event.cancelable) {
          event.preventDefault();
        }
        this.view.scrollBy(from.x - middle.x, from.y - middle.y);
        this.zoom(spread / before, middle);
      }
    };
    for (const kind of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
      this.view.addEventListener(kind, onTouch, { passive: false });
    }
  }
}
