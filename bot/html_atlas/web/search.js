// Finds pages by their names first, then by where they are, and then by anything that they say.

const MOST_FOUND = 60;

function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/['’.]/g, "").toLowerCase();
}

/** A list item that leads to a page. */
export function linkTo(page, detail) {
  const link = Object.assign(document.createElement("a"), {
    href: `#${page.id}`,
    textContent: page.querySelector("h2").textContent,
  });
  const item = document.createElement("li");
  const marks = [...page.querySelectorAll(".whole mark, .standing mark")].map((mark) => mark.cloneNode(true));
  item.append(
    link,
    " ",
    ...marks,
    " ",
    Object.assign(document.createElement("small"), { textContent: detail }),
  );
  return item;
}

function entryOf(page) {
  const standing = page.querySelector(".standing")?.firstChild?.textContent ?? "";
  const texts = [
    ...page.querySelectorAll("dd, .standing mark, .typed, .entries li, .hexes li, td:last-child"),
  ];
  const said = texts.map((each) => each.textContent).join("\n");
  return { page, standing, texts: [page.querySelector("h2").textContent, standing, said].map(folded) };
}

let index;

export function showFound(results, typed) {
  index ??= [...document.querySelectorAll(".page:not(#contents, #found)")].map(entryOf);
  const wanted = folded(typed).trim();
  const words = wanted.split(/[\s()-]+/);
  const hasAll = (texts) => words.every((word) => texts.some((text) => text.includes(word)));
  const rank = ({ texts }) =>
    texts[0].startsWith(wanted) ? -2 : texts.findIndex((_, last) => hasAll(texts.slice(0, last + 1)));
  const found = index
    .map((entry) => ({ ...entry, rank: rank(entry) }))
    .filter((entry) => entry.rank !== -1)
    .sort((one, other) => one.rank - other.rank || one.texts[0].localeCompare(other.texts[0]));
  const shown = found.slice(0, MOST_FOUND);
  const more = found.length > shown.length ? ` These are the first ${MOST_FOUND}.` : "";
  results.querySelector("p").textContent = found.length
    ? `${found.length} found.${more}`
    : "Nothing has that.";
  results.querySelector("ul").replaceChildren(...shown.map((entry) => linkTo(entry.page, entry.standing)));
}
