// How many of a crowd are in each state.

/** So many bars fit. Up to this, an empty one keeps its row, or the rows would jump about. */
const STEADY_BARS = 8;

function showCrowds(recording, machines) {
  const crowds = [...Map.groupBy(machines, (machine) => recording.kinds[machine.kind])];
  showEach(byId("crowds"), crowds.filter(([, members]) => members.length > 1), {
    key: ([kind]) => `${kind.index} ${kind.name}`,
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
  const hadRow = new Set([...parent.children].map((row) => row.dataset.key));
  const names = [...kind.states.map((state) => state.name), "(stopped)"];
  const empty = names.filter((name) => hadRow.has(name) && !byState.has(name));
  const spared = empty.slice(0, Math.max(STEADY_BARS - byState.size, 0));
  showEach(parent, names.filter((name) => byState.has(name) || spared.includes(name)), {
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

