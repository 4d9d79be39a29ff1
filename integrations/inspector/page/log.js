// The chosen machine's steps, the latest first.

function showLog(moment) {
  const body = byId("steps");
  if (body.dataset.of !== moment?.log?.serial.toString()) body.replaceChildren();
  body.dataset.of = moment?.log?.serial;
  showEach(body, withGaps(moment?.entries ?? []).reverse(), {
    key: (row) => row.number ?? `${row.lost} before ${row.before}`,
    create: (row) => (row.lost ? gapRow(row.lost) : stepRow(moment.kind, row)),
    update(shown, row) {
      if (!row.lost) markChosen(byId("log"), shown, moment.isChosen && row === moment.entry);
    },
  });
}

function withGaps(entries) {
  return entries.flatMap((entry, index) => {
    const lost = entry.number - (entries[index - 1]?.number ?? 0) - 1;
    return lost > 0 ? [{ lost, before: entry.number }, entry] : [entry];
  });
}

function gapRow(lost) {
  const cell = element("td", "", `${plural(lost, "step")} no longer kept`);
  return element("tr", "gap", Object.assign(cell, { colSpan: 7 }));
}

function stepRow(kind, { number, frame, at, step, from, to, by, edge, cause, stack }) {
  const name = (state) => kind.states[state]?.name ?? "";
  const cell = (text, className) => element("td", className, text);
  const found = number === 1 ? "first seen" : "changed with no step heard, as by a load";
  const rest = step
    ? [cell(`${name(from)} → ${name(to)}`.trim()), cell(kind.edges[edge] ?? ""), cell(name(by)), cell(cause)]
    : [cell(name(stack.at(-1)?.[0])), Object.assign(cell(found, "muted"), { colSpan: 3 })];
  const row = element(
    "tr", "", cell(count(frame), "number"), cell(`${(at / 1000).toFixed(2)} s`, "number"),
    cell(step ?? "", `step ${step ?? ""}`), ...rest,
  );
  return Object.assign(row, { id: `step-${number}` });
}

