// The list of machines, and its filters.

const MAX_ROWS = 200;
const filter = { name: "", kind: "", state: "" };

function stateOf(recording, machine) {
  return recording.kinds[machine.kind].states[machine.stack.at(-1)]?.name ?? "(stopped)";
}

/** The rarer types first, so that the hero is not lost in the crowd. */
function inOrder(machines) {
  const sizes = [];
  for (const { kind } of machines) sizes[kind] = (sizes[kind] ?? 0) + 1;
  return machines.toSorted((a, b) => (
    a.isGone - b.isGone || sizes[a.kind] - sizes[b.kind] || a.kind - b.kind || a.serial - b.serial
  ));
}

function setUpMachines({ choose, render }) {
  for (const field of Object.keys(filter)) {
    byId(`${field}-filter`).addEventListener("input", (event) => {
      filter[field] = event.target.value;
      if (field === "kind") filter.state = "";
      render();
    });
  }
  byId("crowds").addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    const isOn = button.ariaPressed === "true";
    filter.kind = isOn ? "" : String(parseInt(button.closest(".crowd").dataset.key));
    filter.state = isOn ? "" : button.dataset.key;
    render();
  });
  makeChoosable(byId("machines"), choose);
}

function showMachines(recording) {
  const isOfKind = (index) => filter.kind === "" || Number(filter.kind) === index;
  const kinds = recording.kinds.filter((kind) => isOfKind(kind.index));
  const states = new Set(kinds.flatMap((kind) => kind.states.map((state) => state.name)));
  showOptions("kind", "All types", recording.kinds.map((kind) => [kind.index, kind.name]));
  showOptions("state", "All states", [...states, "(stopped)"].map((name) => [name, name]));

  const name = filter.name.trim().toLowerCase();
  const lowerName = (machine) => nameOf(recording, machine).toLowerCase();
  const named = inOrder(Object.values(recording.machines)).filter((machine) => (
    isOfKind(machine.kind) && (name === "" || lowerName(machine).includes(name))
  ));
  const isExact = (machine) => lowerName(machine) === name || machine.id?.toLowerCase() === name;
  if (name !== "") named.sort((a, b) => isExact(b) - isExact(a));
  showCrowds(recording, named.filter((machine) => !machine.isGone && !machine.isShared));
  showRows(recording, named.filter((machine) => isInFilteredState(recording, machine)));
}

/** A parent or a paused state counts too. */
function isInFilteredState(recording, machine) {
  const { states } = recording.kinds[machine.kind];
  return filter.state === "" || stateOf(recording, machine) === filter.state
    || machine.stack.some((state) => states[state].name === filter.state);
}

function showOptions(field, all, options) {
  const select = byId(`${field}-filter`);
  showEach(select, [["", all], ...options], {
    key: (option) => option.join(" "),
    create: ([value, text]) => new Option(text, value),
  });
  if (select.value !== filter[field]) select.value = filter[field];
  if (select.selectedIndex < 0) select.value = filter[field] = "";
}

function showRows(recording, machines) {
  const list = byId("machines");
  showEach(list, machines.slice(0, MAX_ROWS), {
    key: (machine) => machine.serial,
    create(machine) {
      const row = element("li", "", element("span", "name"), element("span", "id"), element("span", "state"));
      return Object.assign(row, { id: `machine-${machine.serial}`, role: "option" });
    },
    update(row, machine) {
      const [name, id, state] = row.children;
      row.className = machine.isGone ? "gone" : "";
      row.title = nameOf(recording, machine);
      setText(name, machine.name ?? recording.kinds[machine.kind].name);
      setText(id, machine.id ?? "");
      setText(state, machine.isShared ? "several" : `${machine.isGone ? "was " : ""}${stateOf(recording, machine)}`);
      markChosen(list, row, machine.serial === recording.choice.machine);
    },
  });

  const all = Object.keys(recording.machines).length;
  const size = machines.length === all ? count(all) : `${count(machines.length)} of ${count(all)}`;
  setText(byId("machine-count"), size);
  let note = "";
  if (machines.length > MAX_ROWS) note = `The first ${MAX_ROWS}. Filter to see the rest.`;
  if (machines.length === 0 && all > 0) note = "No machine matches.";
  setText(byId("machines-note"), note);
}

