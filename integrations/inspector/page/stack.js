// The stack, top first.

function showStack(moment, isAwaited) {
  showEach(byId("stack"), moment?.stack?.toReversed() ?? [], {
    key: ({ state, index }) => `${moment.machine.serial} ${index} ${moment.kind.states[state].name}`,
    create: ({ state }) => stateCard(moment.kind.states[state]),
    update(card, { state, since, wasEntered, index, isOutermost, isRunning }) {
      const { kind, time, reading } = moment;
      card.className = `${isRunning ? "running" : "paused"}${isOutermost ? " outermost" : ""}`;
      setText(card.querySelector(".role"), isRunning ? "" : "paused");
      const age = time === undefined ? "" : `${wasEntered ? "" : "≥ "}${duration(time - since)}`;
      setText(card.querySelector(".age"), age);

      const fields = card.querySelector("pre");
      setText(fields, fieldsIn(reading?.fields[index] ?? "", kind.states[state].name));
      fields.hidden = fields.textContent === "";

      const progress = reading?.timers.find(([timed]) => timed === state)?.[1];
      if (kind.states[state].timer !== null) showTimer(card, progress);
    },
  });
  const frame = moment?.isChosen ? moment.frame : moment?.reading?.frame ?? moment?.frame;
  setText(byId("stack-time"), frame ? `${moment.isChosen ? "after this step, in" : "in"} frame ${count(frame)}` : "");
  showEach(byId("stack-notes"), moment ? stackNotes(moment, isAwaited).filter(Boolean) : [], {
    key: (note) => note,
    create: (note) => element("p", "note", note),
  });
}

function stateCard({ name, timer }) {
  const age = Object.assign(element("span", "age"), { title: "Real time since it was entered" });
  const heading = element("div", "heading", element("span", "name", name), element("span", "role"), age);
  const card = element("li", "", heading, element("pre"));
  if (timer !== null) {
    const bar = Object.assign(element("progress"), { ariaLabel: `Timer of ${name}` });
    card.append(element("div", "timer", element("code", "", timer), element("span", "checked"), bar));
  }
  return card;
}

/** A timer is heard of only when the machine checks it, which it does not while it is covered. */
function showTimer(card, progress) {
  // JSON has no NaN, and writes `null`.
  const isKnown = typeof progress === "number";
  Object.assign(card.querySelector("progress"), { value: progress ?? 0, hidden: !isKnown });
  const percent = Math.min(Math.floor(progress * 100), 100);
  setText(card.querySelector(".checked"), isKnown ? `${percent}% at its last check` : "progress not known");
}

function stackNotes(moment, isAwaited) {
  const { machine, kind, stack, hidden, isChosen, isUnconfirmed } = moment;
  if (machine.isShared) return ["Several machines go by this name, so nothing here could be told of any one."];
  if (!stack) return ["The stack is not known: the machine stepped on before it was watched."];
  return [
    hidden > 0 && `And ${plural(hidden, "state")} under these.`,
    stack.length === 0 && "The machine has stopped.",
    isUnconfirmed && "This step came after the last watch!, so a copy of the machine may have taken it.",
    machine.isGone && !isChosen && "This is how it was last watched. What has become of it is not known.",
    machine.name === null
      ? `These are the steps of every ${kind.name}. Call watch! to tell them apart, and to see their fields.`
      : stack.length > 0 && fieldsNote(moment, isAwaited),
  ];
}

function fieldsNote({ machine, kind, reading, frame, isChosen }, isAwaited) {
  if (!machine.hasFields) return `Derive Debug for ${kind.name} to see its states' fields.`;
  if (reading) return isChosen && reading.frame !== frame && `The fields were read in frame ${count(reading.frame)}.`;
  return isAwaited && !isChosen && !machine.isGone ? "Reading the fields…" : "The fields were not read at this moment.";
}

/** Takes the state's name off `{:#?}` text, since the card has it. Any other name stays. */
function fieldsIn(debug, name) {
  const unwrap = (text, opening, closing) => (
    text.startsWith(name + opening)
      ? text.slice(name.length + opening.length).replace(closing, "").replace(/^ {4}/gm, "")
      : text
  );
  const fields = unwrap(unwrap(debug, "(\n", /,\n\)$/), " {\n", /,?\n\}$/);
  return fields === name ? "" : fields;
}

