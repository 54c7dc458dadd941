// What is within range of the open system: marked on the map, and listed on its card.

import { linkTo } from "./search.js";

const rangePanel = document.querySelector("#range").content.firstElementChild;

function pageOf(link) {
  return document.getElementById(link.getAttribute("href").slice(1));
}

export const spots = new Map([...document.querySelectorAll("[data-at]")].map((spot) => [pageOf(spot), spot]));

/** A system's place is its column, and how far down it lies in half-hexes. */
function parsecs(one, other) {
  const [from, to] = [one, other].map((spot) => spot.dataset.at.split(" ").map(Number));
  const [across, down] = [Math.abs(from[0] - to[0]), Math.abs(from[1] - to[1])];
  return across + Math.max(0, down - across) / 2;
}

/** Each page within a jump drive's range, with its distance. */
function byDrive(spot, range) {
  return [...document.querySelectorAll(`[data-group="${spot.closest("figure").dataset.group}"] [data-at]`)]
    .map((other) => [pageOf(other), parsecs(spot, other)])
    .filter(([, distance]) => distance > 0 && distance <= range)
    .sort((one, next) => one[1] - next[1]);
}

/** Each page within so many tunnels, with how many it takes. */
function byTunnels(page, range) {
  const reached = new Map([[page, 0]]);
  for (const [here, jumps] of reached) {
    for (const next of jumps < range ? [...here.querySelectorAll(".exits a")].map(pageOf) : []) {
      if (!reached.has(next)) {
        reached.set(next, jumps + 1);
      }
    }
  }
  return [...reached].slice(1);
}

function tunnels(count) {
  return `${count} tunnel${count === 1 ? "" : "s"}`;
}

/** Gives the pages that are in range of the one that is open. */
export function showRange(page) {
  for (const each of document.querySelectorAll(".in-range")) {
    each.classList.remove("in-range");
  }
  const goesByTunnels = "byTunnels" in page.dataset;
  if (!(goesByTunnels || spots.has(page))) {
    return [];
  }
  const named = goesByTunnels ? tunnels : (steps) => `Jump-${steps}`;
  const choice = rangePanel.querySelector("select");
  for (const option of [...choice.options].slice(1)) {
    option.text = named(Number(option.value));
  }
  const range = Number(choice.value);
  const near = goesByTunnels ? byTunnels(page, range) : byDrive(spots.get(page), range);
  for (const [other] of near) {
    spots.get(other)?.classList.add("in-range");
  }
  rangePanel.querySelector("p").textContent = range
    ? `${near.length} charted within ${named(range).toLowerCase()}.`
    : "";
  rangePanel
    .querySelector("ul")
    .replaceChildren(
      ...near.map(([other, far]) => linkTo(other, goesByTunnels ? tunnels(far) : `${far} pc`)),
    );
  if (!page.contains(rangePanel)) {
    page.querySelector(".standing").after(rangePanel);
  }
  return near.map(([other]) => other);
}
