// The stack, top first.

function showStack(moment) {
  showEach(byId("stack"), moment?.stack.toReversed() ?? [], {
    key: ({ state, index }) => `${moment.machine.serial} ${index} ${state}`,
    create: ({ state }) => stateCard(moment.kind, state),
    update(card, { state, since, index, isOutermost, isRunning }) {
      const { log, isLatest, kind, time, machine } = moment;
      card.className = `${isRunning ? "running" : "paused"}${isOutermost ? " outermost" : ""}`;
      setText(card.querySelector(".role"), isRunning ? "" : "paused");
      setText(card.querySelector(".age"), machine.gone && isLatest ? "" : duration(time - since));

      const debug = isLatest ? log.fields?.[index] : undefined;
      const fields = card.querySelector("pre");
      setText(fields, fieldsIn(debug ?? "", kind.states[state].name));
      fields.hidden = fields.textContent === "";

      const progress = isLatest ? log.timers.find(([timed]) => timed === state)?.[1] : undefined;
      const bar = card.querySelector("progress");
      if (bar) Object.assign(bar, { value: progress ?? 0, hidden: progress === undefined });
    },
  });
  setText(byId("stack-time"), moment?.isChosen ? `after frame ${count(moment.entry.frame)}` : "");
  setText(byId("stack-note"), moment?.entry ? stackNote(moment) : "");
}

function stateCard(kind, state) {
  const { name, timer } = kind.states[state];
  const heading = [element("span", "name", name), element("span", "role"), element("span", "age")];
  const card = element("li", "", element("div", "heading", ...heading), element("pre"));
  if (timer !== null) {
    const bar = Object.assign(element("progress"), { ariaLabel: `Timer of ${name}` });
    card.append(element("div", "timer", element("code", "", kind.edges[timer]), bar));
  }
  return card;
}

function stackNote({ machine, kind, log, entry }) {
  if (entry.hidden > 0) return `And ${plural(entry.hidden, "state")} under these.`;
  if (machine.gone) return "This machine is no longer watched.";
  if (machine.name === null) {
    return `These are the steps of every ${kind.name}. Call watch! to tell them apart, and to see their fields.`;
  }
  if (entry.stack.length === 0) return "The machine has stopped.";
  return log.hasFields ? "" : `Derive Debug for ${kind.name} to see its states' fields.`;
}

/** Takes the variant and the struct off `{:#?}` text, since the card has the name already. */
function fieldsIn(debug, name) {
  const unwrap = (text, wrapper) => text.match(wrapper)?.[1].replace(/^ {4}/gm, "") ?? text;
  const inVariant = unwrap(debug, /^[^\s(]+\(\n([^]*?)(?:,\n\))?$/);
  const fields = unwrap(inVariant, /^\S+ \{\n([^]*?)(?:,?\n\})?$/);
  return fields === name ? "" : fields;
}

