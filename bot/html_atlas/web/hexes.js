// A region's hexes. Each has a line in the list under the map, which says where on the board it lies.

const HEX_RADIUS = 76; // on the board
const HEX_SCALE = 0.55;

function spotOf(line) {
  const [x, y] = line.dataset.spot.split(" ").map(Number);
  return { x, y };
}

/** The part of the board that each hex covers. */
export function hexBoxes(page) {
  return [...page.querySelectorAll("[data-spot]")].map(spotOf).map(({ x, y }) => {
    return { left: x - HEX_RADIUS, top: y - HEX_RADIUS, right: x + HEX_RADIUS, bottom: y + HEX_RADIUS };
  });
}

/** The line of the hex at a point on the board, if one is known there. */
export function hexAt(page, point) {
  const away = (line) => Math.hypot(spotOf(line).x - point.x, spotOf(line).y - point.y);
  const near = [...page.querySelectorAll("[data-spot]")].filter((line) => away(line) < HEX_RADIUS);
  return near.sort((one, other) => away(one) - away(other))[0];
}

/** Ring a hex, and put what is known of it, with its notes, under the map. */
export function chooseHex(page, viewport, line) {
  const [ring, told] = [page.querySelector(".ring"), page.querySelector(".chosen-hex")];
  told.dataset.hint ??= told.textContent;
  ring.hidden = !line;
  if (!line) {
    told.textContent = told.dataset.hint;
    return;
  }
  const { x, y } = spotOf(line);
  Object.assign(ring.style, {
    left: `${(100 * x) / viewport.width}%`,
    top: `${(100 * y) / viewport.height}%`,
    width: `${(200 * HEX_RADIUS) / viewport.width}%`,
  });
  const notes = [...page.querySelectorAll(".entries a")].filter(
    (link) => link.hash === `#${encodeURI(line.id)}`,
  );
  told.replaceChildren(
    ...[line, ...notes.map((link) => link.closest("li"))].map((each) => {
      const words = document.createElement("p");
      words.append(...each.cloneNode(true).childNodes);
      return words;
    }),
  );
}

/** Go to a hex, or else to the party's, near enough to read. With neither, show them all. */
export function goToHex(page, viewport, line) {
  const wanted = line ?? page.querySelector("[data-home]");
  if (wanted) {
    viewport.show({ ...spotOf(wanted), scale: Math.max(viewport.scale, HEX_SCALE) });
  } else {
    viewport.setScale(0);
    viewport.keepSomethingInSight();
  }
}
