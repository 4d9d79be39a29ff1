// The list of machines, its filters, and how many of a crowd are in each state.

const MAX_ROWS = 200;
const filter = { name: "", kind: "", state: "" };

const nameOf = (recording, machine) => machine.name ?? recording.kinds[machine.kind].name;

function stateOf(recording, machine) {
  return recording.kinds[machine.kind].states[machine.stack.at(-1)]?.name ?? "(stopped)";
}

/** The rarer types first, so that the hero is not lost in the crowd. */
function inOrder(machines) {
  const sizes = [];
  for (const { kind } of machines) sizes[kind] = (sizes[kind] ?? 0) + 1;
  return machines.toSorted((a, b) => (
    a.gone - b.gone || sizes[a.kind] - sizes[b.kind] || a.kind - b.kind || a.serial - b.serial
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
    filter.kind = isOn ? "" : button.closest(".crowd").dataset.key;
    filter.state = isOn ? "" : button.dataset.key;
    render();
  });
  makeChoosable(byId("machines"), choose);
}

function showMachines(recording, chosen) {
  const isOfKind = (index) => filter.kind === "" || Number(filter.kind) === index;
  const kinds = recording.kinds.filter((kind) => isOfKind(kind.index));
  const states = new Set(kinds.flatMap((kind) => kind.states.map((state) => state.name)));
  showOptions("kind", "All types", recording.kinds.map((kind) => [kind.index, kind.name]));
  showOptions("state", "All states", [...states, "(stopped)"].map((name) => [name, name]));

  const name = filter.name.trim().toLowerCase();
  const named = inOrder(recording.machines).filter((machine) => (
    isOfKind(machine.kind) && nameOf(recording, machine).toLowerCase().includes(name)
  ));
  showCrowds(recording, named.filter((machine) => !machine.gone));
  showRows(recording, named.filter((machine) => isInFilteredState(recording, machine)), chosen);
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

function showCrowds(recording, machines) {
  const crowds = [...Map.groupBy(machines, (machine) => recording.kinds[machine.kind])];
  showEach(byId("crowds"), crowds.filter(([, members]) => members.length > 1), {
    key: ([kind]) => kind.index,
    create: ([kind]) => (
      element("div", "crowd", element("h3", "", kind.name, element("span", "aside")), element("div"))
    ),
    update(crowd, [kind, members]) {
      setText(crowd.querySelector(".aside"), count(members.length));
      showBars(crowd.lastChild, kind, Map.groupBy(members, (it) => stateOf(recording, it)), members);
    },
  });
}

function showBars(parent, kind, byState, members) {
  // A state keeps its row once it has had one, or the rows would jump about.
  const shown = new Set([...parent.children].map((row) => row.dataset.key));
  const names = [...kind.states.map((state) => state.name), "(stopped)"];
  showEach(parent, names.filter((name) => byState.has(name) || shown.has(name)), {
    key: (name) => name,
    create: (name) => element(
      "button", "", element("span", "name", name), element("span", "bar"), element("span", "count"),
    ),
    update(button, name) {
      const size = byState.get(name)?.length ?? 0;
      button.title = name;
      button.ariaPressed = String(filter.state === name);
      button.querySelector(".bar").style.width = `${Math.ceil(100 * size / members.length)}%`;
      setText(button.querySelector(".count"), count(size));
    },
  });
}

function showRows(recording, machines, chosen) {
  const list = byId("machines");
  showEach(list, machines.slice(0, MAX_ROWS), {
    key: (machine) => machine.index,
    create(machine) {
      const row = element("li", "", element("span", "name"), element("span", "state"));
      return Object.assign(row, { id: `machine-${machine.index}`, role: "option" });
    },
    update(row, machine) {
      row.className = machine.gone ? "gone" : "";
      setText(row.firstChild, nameOf(recording, machine));
      setText(row.lastChild, machine.gone ? "gone" : stateOf(recording, machine));
      markChosen(list, row, machine.index === chosen);
    },
  });

  const all = recording.machines.length;
  const size = machines.length === all ? count(all) : `${count(machines.length)} of ${count(all)}`;
  setText(byId("machine-count"), size);
  let note = "";
  if (machines.length > MAX_ROWS) note = `The first ${MAX_ROWS}. Filter to see the rest.`;
  if (machines.length === 0 && all > 0) note = "No machine matches.";
  setText(byId("machines-note"), note);
}

