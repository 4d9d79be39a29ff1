// The page's scripts are served as one module, in the order that `server.rs` lists them.
// Whatever comes from the game is set as text. Only the drawing is markup, and `svg.rs` escapes it.

const byId = (id) => document.getElementById(id);

function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Leaves text alone that is right already, so that a selection in it survives. */
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Gives `parent` a child for each item. It keeps those it has, so that focus and clicks survive. */
function showEach(parent, items, { key, create, update }) {
  const keys = items.map((item, index) => String(key(item, index)));
  const wanted = new Set(keys);
  const kept = new Map();
  for (const child of [...parent.children]) {
    if (wanted.has(child.dataset.key)) kept.set(child.dataset.key, child);
    else child.remove();
  }
  let next = parent.firstElementChild;
  items.forEach((item, index) => {
    const child = kept.get(keys[index]) ?? create(item);
    child.dataset.key ??= keys[index];
    update?.(child, item);
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  });
}

/**
 * Lets the pointer and the arrow keys choose among the rows of `list` that have `aria-selected`.
 * Their keys begin with the numbers that `choose` gets.
 */
function makeChoosable(list, choose) {
  // The rows move while the game runs, so one may be elsewhere by the end of a click.
  list.addEventListener("mousedown", (event) => {
    const row = event.target.closest("[aria-selected]");
    if (row) choose(parseInt(row.dataset.key));
  });
  list.addEventListener("keydown", (event) => {
    const rows = [...list.querySelectorAll("[aria-selected]")];
    const at = rows.findIndex((row) => row.ariaSelected === "true");
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: rows.length - 1 }[event.key];
    if (to === undefined || rows.length === 0) return;
    event.preventDefault();
    const row = rows[Math.min(Math.max(to, 0), rows.length - 1)];
    choose(parseInt(row.dataset.key));
    row.scrollIntoView({ block: "nearest" });
  });
}

function markChosen(list, row, isChosen) {
  if (row.ariaSelected === String(isChosen)) return;
  row.ariaSelected = String(isChosen);
  if (isChosen) list.setAttribute("aria-activedescendant", row.id);
}

const count = (number) => number.toLocaleString("en");
const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

const sleep = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

function duration(millis) {
  if (millis < 60_000) return `${(millis / 1000).toFixed(1)} s`;
  return `${Math.floor(millis / 60_000)} min ${Math.floor(millis / 1000) % 60} s`;
}

