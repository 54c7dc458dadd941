// Shows the page that the address names. Every link is an ordinary one, so Back works by itself.
// Each step of the history also gets back its map and its place on the page.

import { chooseHex, goToHex, hexAt, hexBoxes } from "./hexes.js";
import { showRange, spots } from "./range.js";
import { showFound } from "./search.js";
import { Viewport } from "./viewport.js";

const SYSTEM_SCALE = 0.8;
const HEX_HEIGHT = 86; // on the board

const root = document.documentElement;
const title = document.title;
const searchBox = document.querySelector("input[type=search]");
const results = document.querySelector("#found");
const panel = document.querySelector("#pages");
const starMap = document.querySelector("#stars");
const stars = starMap && new Viewport(starMap, starBoxes);
const regions = new Map(
  [...document.querySelectorAll(".region")].map((page) => [
    page,
    new Viewport(page.querySelector(".map"), () => hexBoxes(page)),
  ]),
);
const left = new Map(); // how each step of the history was left
let current = {};

/** What there is to see on the star map: the hexes of a sector, or the systems of a network. */
function starBoxes() {
  const things = starMap.querySelectorAll("figure:not([data-network]), [data-network] [data-at]");
  return [...things].map((each) => stars.boxOf(each));
}

function viewportOf(page) {
  return page?.classList.contains("wide") ? regions.get(page) : stars;
}

/** What the address names: a page, or something on one. */
function named() {
  const wanted = location.hash.slice(1);
  const found = [...panel.querySelectorAll("[id]:not(#lost)")].find((each) => encodeURI(each.id) === wanted);
  return {
    page: found?.closest(".page") ?? document.querySelector("#contents"),
    found,
    isLost: wanted && !found,
  };
}

function reveal(page) {
  for (const each of document.querySelectorAll(".page.open, figure.open")) {
    each.classList.remove("open");
  }
  page.classList.add("open");
  root.classList.toggle("reading", page.classList.contains("wide"));
  root.classList.toggle("one-page", !page.matches("#contents, #found"));
  root.classList.toggle("on-a-card", page.classList.contains("system"));
  root.classList.toggle("searching", page === results);
  document.title = `${page.querySelector("h2").textContent} · ${title}`;
}

/** Mark the open system or sector on the star map. Gives what the map should then show. */
function markOnStars(page) {
  const sector = [...document.querySelectorAll("figure")].find((figure) => figure.dataset.page === page.id);
  document.querySelector("a.chosen")?.classList.remove("chosen");
  spots.get(page)?.classList.add("chosen");
  sector?.classList.add("open");
  const near = showRange(page).map((other) => spots.get(other));
  return { sector, spot: spots.get(page), near: near.filter(Boolean) };
}

function moveStars({ sector, spot, near }) {
  if (!stars?.view.clientWidth) {
    return;
  }
  if (!stars.scale) {
    stars.showAll();
    const party = starMap.querySelector("a.party");
    if (party) {
      stars.show({ ...stars.middleOf(party), scale: SYSTEM_SCALE / 1.6 });
    }
  }
  if (spot) {
    const middle = stars.middleOf(spot);
    const reach = near.map((each) =>
      Math.hypot(stars.middleOf(each).x - middle.x, stars.middleOf(each).y - middle.y),
    );
    const room =
      Math.min(stars.view.clientWidth, stars.view.clientHeight) / (2 * Math.max(0, ...reach) + HEX_HEIGHT);
    stars.show({ ...middle, scale: Math.min(Math.max(stars.scale, SYSTEM_SCALE), room) });
  } else if (sector) {
    stars.fill(sector);
  }
}

/** With `afresh`, the map goes to what the address names, even where this step of the history had moved it. */
function open({ afresh = false } = {}) {
  left.set(current.step, { map: viewportOf(current.page)?.shown, down: current.down });
  if (!history.state?.step) {
    history.replaceState({ ...history.state, step: Math.random() }, "");
  }
  const { page, found, isLost } = named();
  const before = afresh ? undefined : left.get(history.state.step);
  const wasTapped = current.tapped;
  current = { page, step: history.state.step, down: wasTapped ? current.down : (before?.down ?? 0) };
  document.querySelector("#lost").hidden = !isLost;
  if (page === results) {
    showFound(results, history.state.typed ?? "");
  }
  reveal(page);
  const [marked, viewport] = [markOnStars(page), viewportOf(page)];
  const hex = found?.dataset.spot ? found : undefined;
  if (regions.has(page)) {
    chooseHex(page, viewport, hex);
  }
  if (before?.map) {
    viewport.show(before.map);
  } else if (!regions.has(page)) {
    moveStars(marked);
  } else if (!wasTapped) {
    goToHex(page, viewport, hex);
  }
  panel.scrollTop = current.down;
}

// The browser itself scrolls to what an address names, before any of this hears of it.
function noteTheScroll() {
  if (history.state?.step === current.step && current.isSettled) {
    current.down = panel.scrollTop;
  }
}

function settle() {
  const opened = current;
  requestAnimationFrame(() => {
    panel.scrollTop = opened.down;
    opened.isSettled = true;
  });
}

/** So that a screen reader goes on from here, and Page Down scrolls this page. */
function focusOnHeading() {
  if (document.activeElement === searchBox) {
    return;
  }
  const heading = current.page.querySelector("h2");
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

panel.addEventListener("scroll", noteTheScroll);

addEventListener("hashchange", () => {
  open();
  settle();
  searchBox.value = history.state.typed ?? "";
  focusOnHeading();
});

/** Go to an address through the history alone, so that the browser neither scrolls nor moves the focus. */
function goTo(ending, { typed, replacing = false } = {}) {
  history[replacing ? "replaceState" : "pushState"]({ typed, step: replacing && current.step }, "", ending);
  open({ afresh: true });
  settle();
}

searchBox.addEventListener("input", () => {
  const typed = searchBox.value;
  goTo(typed.trim() ? "#found" : "#contents", { typed, replacing: current.page === results });
});

searchBox.form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (searchBox.value.trim()) {
    searchBox.blur();
    results.querySelector("a")?.click();
  }
});

addEventListener("change", ({ target }) => {
  if (target.closest(".range")) {
    moveStars(markOnStars(current.page));
  }
});

// The keys work the map wherever the focus is, unless that is a control with keys of its own.
addEventListener("keydown", (event) => {
  if (
    !(event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input[type=search], select"))
  ) {
    const readsOn = regions.has(current.page) && !event.target.closest(".map") && /Up|Down/.test(event.key);
    if (!readsOn && viewportOf(current.page)?.press(event.key)) {
      event.preventDefault();
    }
  }
});

for (const [page, viewport] of regions) {
  viewport.view.addEventListener("click", (event) => {
    const line = hexAt(page, viewport.onBoard({ x: event.clientX, y: event.clientY }));
    if (line && !event.defaultPrevented) {
      current.tapped = true;
      goTo(`#${line.id}`, { replacing: true });
    }
  });
}

// With several parties, each tap goes on to the next.
for (const button of document.querySelectorAll("[data-parties]")) {
  const endings = button.dataset.parties.split(" ").map((anchor) => `#${encodeURI(anchor)}`);
  button.addEventListener("click", () => {
    const next = endings[(endings.indexOf(location.hash) + 1) % endings.length];
    goTo(next, { replacing: next === location.hash });
  });
}

document.querySelector("#fold")?.addEventListener("click", ({ target }) => {
  const isFolded = root.classList.toggle("folded");
  target.textContent = isFolded ? "Show the map" : "Hide the map";
  target.setAttribute("aria-expanded", !isFolded);
  moveStars(markOnStars(current.page));
});

history.scrollRestoration = "manual";
open();
addEventListener("load", () => {
  settle();
  focusOnHeading();
});
