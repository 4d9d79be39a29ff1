// The chosen machine's steps, the latest first.

/** The folds that were opened, by the keys of their rows. */
const openFolds = new Set();

function setUpLog({ choose, render }) {
  makeChoosable(byId("log"), choose);
  const toggle = (event) => {
    const key = event.target.closest(".fold")?.dataset.key;
    if (key && !openFolds.delete(key)) openFolds.add(key);
    if (key) render();
  };
  // The rows move while the game runs, so a pointer acts when it is pressed, and a key by its click.
  byId("log").addEventListener("mousedown", toggle);
  byId("log").addEventListener("click", (event) => event.detail === 0 && toggle(event));
}

function showLog(moment, isAwaited) {
  const body = byId("steps");
  const owner = `${shown().run} ${moment?.machine.serial}`;
  if (body.dataset.of !== owner) {
    body.replaceChildren();
    openFolds.clear();
  }
  body.dataset.of = owner;
  showEach(body, moment ? rowsOf(moment, isAwaited) : [], {
    key: (row) => row.key,
    create: (row) => (row.entry ? entryRow(moment.kind, row.entry) : wideRow(row.className)),
    update(shownRow, { entry, text, className }) {
      if (shownRow.className !== className) shownRow.className = className;
      if (entry) markChosen(byId("log"), shownRow, moment.isChosen && entry === moment.entry);
      else setText(shownRow.querySelector("button") ?? shownRow.firstChild, text);
    },
  });
}

function rowsOf({ machine, log, isBehind, isChosen, entry: chosen }, isAwaited) {
  const note = (key, text) => ({ key, text, className: "gap" });
  const rows = [];
  if (isBehind && !machine.isShared) {
    const missing = `${log ? "Its later" : "Its"} steps had not reached this page`;
    rows.push(note("behind", isAwaited ? "Fetching its steps…" : missing));
  }
  if (!log) return rows;

  const folds = log.folds.filter(({ first, last, period }) => last - first >= 2 * period);
  /** A step with a greater id was undone by a later rollback. */
  let livedUpTo = Infinity;
  /** The lowest number that a row accounts for. */
  let reached = (log.entries.at(-1)?.number ?? 0) + 1;
  const skipTo = (number) => {
    if (reached - number > 1) rows.push(note(`lost ${number}`, `${plural(reached - number - 1, "step")} no longer kept`));
    reached = Math.min(reached, number);
  };
  let hiddenFrom = Infinity;
  for (const entry of log.entries.toReversed()) {
    while (folds.length > 0 && entry.number <= folds.at(-1).last - folds.at(-1).period) {
      const fold = folds.pop();
      const row = foldRow(fold);
      skipTo(fold.last - fold.period);
      rows.push(row);
      hiddenFrom = openFolds.has(row.key) ? Infinity : fold.first + fold.period;
      reached = openFolds.has(row.key) ? reached + 1 : hiddenFrom;
    }
    if (entry.number < hiddenFrom) hiddenFrom = Infinity;
    if (entry.number === log.confirmed && rows.at(-1)?.entry) {
      rows.push(note("unconfirmed", "The steps above came after its last watch!, so a copy of it may have taken them"));
    }
    if (hiddenFrom === Infinity || (isChosen && entry === chosen)) {
      skipTo(entry.number);
      const className = entry.number > log.confirmed ? "unconfirmed" : entry.id > livedUpTo ? "undone" : "";
      // An unconfirmed step's number may yet go to another, so its id is part of its key.
      rows.push({ key: `${entry.number} ${entry.id}`, entry, className });
    }
    if (entry.event === "back") livedUpTo = Math.min(livedUpTo, entry.toId);
    else if (entry.event !== "step") livedUpTo = Infinity;
  }
  skipTo(0);
  return rows;
}

/** Stands between the first lap of a repeat and its last. */
function foldRow({ first, last, period }) {
  const key = `fold ${first}`;
  const steps = plural(last - first + 1 - 2 * period, "more step");
  const text = `${openFolds.has(key) ? "▾" : "▸"} ${steps}, repeating the ${period === 1 ? "one" : period} above`;
  return { key, text, className: "fold" };
}

function wideRow(className) {
  const cell = element("td", "", ...(className === "fold" ? [element("button")] : []));
  return element("tr", className, Object.assign(cell, { colSpan: 7 }));
}

function entryRow(kind, entry) {
  const { number, frame, at, event, step, from, to, by, edge, cause, triggered } = entry;
  const name = (state) => kind.states[state]?.name ?? "";
  const cell = (text, className) => element("td", className, text);
  const word = step ?? event;
  const why = triggered ? kind.edges[edge].trigger : cause;
  const rest = event === "step"
    ? [
      cell(`${name(from)} → ${name(to)}`.trim()), cell(kind.edges[edge]?.step ?? ""), cell(name(by)),
      Object.assign(cell(why, triggered ? "why trigger" : "why"), { title: why }),
    ]
    : [cell(name(entry.stack?.at(-1)?.[0])), Object.assign(cell(jumpInWords(entry), "muted"), { colSpan: 3 })];
  const row = element(
    "tr", "", cell(count(frame), "number"), cell(`${(at / 1000).toFixed(2)} s`, "number"),
    cell(word, `step ${word}`), ...rest,
  );
  return Object.assign(row, { id: `step-${number}` });
}

function jumpInWords({ event, toFrame }) {
  if (event === "back") return `back to frame ${count(toFrame)}'s step, as by a rollback`;
  return {
    seen: "first watched, and its earlier steps are not known",
    replaced: "changed with no step, as by a load or a new machine",
    lost: "what led here is not known: steps were missed, or are no longer kept",
  }[event];
}

