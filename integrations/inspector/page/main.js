// Decides which moment the page shows, and ties the panels together.

const POLL_MILLIS = 80;
const RETRY_MILLIS = 500;

const saved = JSON.parse(byId("saved").textContent);
/** Follows the game, even during a pause. */
let live = emptyRecording();
/** The moment that is shown in its place: in a pause, or in a saved file. */
let held = saved?.recording ?? null;
/** The last moment of the run before. */
let earlier = null;
/** While the logs of `held` are on their way, the promise of them. */
let holding = null;
let isPausing = false;
let savingNote = "";
/** The name of the machine to show once it appears, after a restart or a reload. */
let awaited = new URLSearchParams(location.hash.slice(1)).get("machine");

const shown = () => held ?? live;

async function poll() {
  /** After how many of the game's panics the page has fetched all. The game waits to hear this. */
  let panics = 0;
  for (;;) {
    // During a pause the game need not read any fields.
    const news = await fetchNews({ ...queryFor(live), ...(held && { machine: null }), panics });
    if (news && news.run !== (live.run ?? news.run)) {
      beginRun();
      panics = 0;
    } else if (news) {
      merge(live, news);
      chooseByDefault();
      const drawings = live.kinds.map((kind) => fetchDrawing(live, kind));
      if (news.panic?.count > panics) {
        await hold(live);
        await Promise.race([Promise.all(drawings), sleep(RETRY_MILLIS)]);
        panics = news.panic.count;
      }
    }
    render();
    await sleep(news ? POLL_MILLIS : RETRY_MILLIS);
  }
}

function beginRun() {
  const machine = chosenMachine(live);
  awaited ??= machine ? nameOf(live, machine) : null;
  [earlier, live] = [live, emptyRecording()];
  // After a crash, the old run is the one that someone wants to see.
  if (earlier.panic) held ??= earlier;
}

function chooseByDefault() {
  const machines = awaited || !chosenMachine(live) ? inOrder(Object.values(live.machines)) : [];
  const found = machines.find((machine) => nameOf(live, machine) === awaited);
  if (found) awaited = null;
  const machine = found ?? chosenMachine(live) ?? machines[0];
  live.choice = { machine: machine?.serial ?? null, entry: null };
}

function render() {
  const recording = shown();
  const moment = momentOf(recording);
  // Whether what is missing of this moment is on its way.
  const isAwaited = contact === "live" && (!held || holding !== null);
  showHeader({ live, held, earlier, saved, isPausing, savingNote });
  setText(byId("chosen-name"), moment ? nameOf(recording, moment.machine) : "Graph");
  setText(byId("chosen-kind"), moment?.machine.name ? moment.kind.name : "");
  showMachines(recording);
  showGraph(moment, recording.drawings[moment?.kind.index], contact === "live" && recording.run === live.run);
  showStack(moment, isAwaited);
  showLog(moment, isAwaited);
}

function pause() {
  const moment = (held = copyOf(live));
  const whileShown = (change) => () => {
    if (held === moment) change();
    render();
  };
  isPausing = true;
  holding = hold(moment, whileShown(() => { isPausing = false; })).then(whileShown(() => { holding = null; }));
}

function resume() {
  const machine = held.run === live.run && chosenMachine(held);
  if (machine && machine.name !== null && !live.machines[machine.serial]) {
    // The recorder has let go of it during the pause.
    live.machines[machine.serial] = { ...machine, isGone: true };
    live.logs[machine.serial] = held.logs[machine.serial];
  }
  if (machine) live.choice = { machine: machine.serial, entry: null };
  else if (earlier) earlier.wasShown = true;
  [held, holding, isPausing] = [null, null, false];
}

function togglePause() {
  if (saved) held.choice = { ...held.choice, entry: null };
  else if (held) resume();
  else pause();
  savingNote = "";
  byId("log-scroller").scrollTop = 0;
  render();
}

function chooseMachine(serial) {
  const recording = shown();
  recording.choice = { machine: serial, entry: null };
  awaited = null;
  if (!saved) {
    const machine = nameOf(recording, recording.machines[serial]);
    history.replaceState(null, "", `#${new URLSearchParams({ machine })}`);
  }
  render();
}

function chooseEntry(entry) {
  if (!held) pause();
  held.choice = { ...held.choice, entry };
  render();
}

/** Saves the moment that is shown, with all that the game can tell of it. */
async function save() {
  const recording = held ?? copyOf(live);
  Object.assign(byId("save"), { disabled: true, textContent: "Saving…" });
  await (held ? holding : contact === "live" && hold(recording));
  if (recording.run === live.run) await Promise.all(recording.kinds.map((kind) => fetchDrawing(recording, kind)));
  download(recording, saved?.date ?? Date.now());
  Object.assign(byId("save"), { disabled: false, textContent: "Save recording" });
  const isWhole = Object.values(recording.machines).every((machine) => hasLogOf(recording, machine));
  savingNote = isWhole ? "" : "The game did not answer, so the file has only the logs that this page had shown.";
  render();
}

setUpMachines({ choose: chooseMachine, render });
setUpLog({ choose: chooseEntry, render });
const keys = {
  ...setUpGraph(),
  "p": togglePause,
  "escape": () => held && togglePause(),
  "/": () => byId("name-filter").focus(),
};
byId("pause").addEventListener("click", togglePause);
byId("save").addEventListener("click", save);
byId("earlier").addEventListener("click", () => {
  [held, holding, isPausing] = [earlier, null, false];
  render();
});
document.addEventListener("keydown", (event) => {
  const action = keys[event.key.toLowerCase()];
  // A list keeps its arrow keys, and a field all of them.
  const isTaken = event.defaultPrevented || event.target.matches("input, select")
    || (event.key.startsWith("Arrow") && event.target.closest("#stack-panel, #crowds"));
  if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});

render();
if (!saved) poll();
