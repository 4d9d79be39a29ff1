// Asks the game for news, and ties the panels together.

const POLL_MILLIS = 80;
const RETRY_MILLIS = 500;
/** A game that is held in a debugger takes the request, and never answers. */
const TIMEOUT_MILLIS = 3000;

const blankPage = document.documentElement.cloneNode(true);
const saved = JSON.parse(byId("saved").textContent);

let recording = saved?.recording ?? emptyRecording();
/** The index of the machine that is shown, and the number of the step, if one was chosen. */
const choice = saved?.choice ?? { machine: null, step: null };
/** The name of the machine to show once it appears, after a restart or a reload. */
let awaited = saved ? null : new URLSearchParams(location.hash.slice(1)).get("machine");
let isPaused = false;
let isGone = false;

async function get(path, signal) {
  const response = await fetch(path, { signal });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function fetchNews() {
  const machine = recording.machines[choice.machine];
  const after = recording.logs[machine?.serial]?.entries.at(-1)?.number ?? 0;
  const query = new URLSearchParams({ since: recording.revision, machine: choice.machine, after });
  const news = await get(`/news?${query}`, AbortSignal.timeout(TIMEOUT_MILLIS));
  // If another machine has taken over the index, `after` did not count its steps.
  return { ...news, logs: news.logs.filter((log) => log.serial === machine?.serial) };
}

function takeNews(news) {
  const isSameRun = news.run === (recording.run ?? news.run);
  if (isPaused) {
    if (isSameRun) news.logs.forEach((log) => mergeLog(recording, log));
  } else if (isSameRun) {
    merge(recording, news);
  } else {
    const machine = recording.machines[choice.machine];
    awaited ??= machine ? nameOf(recording, machine) : null;
    recording = emptyRecording();
    Object.assign(choice, { machine: null, step: null });
  }

  const found = awaited && recording.machines.find((it) => nameOf(recording, it) === awaited);
  if (found) chooseMachine(found.index);
  choice.machine ??= inOrder(recording.machines)[0]?.index ?? null;
}

/** The kinds whose drawings are on their way. */
const awaitedDrawings = new WeakSet();

/** A large graph takes a while to lay out, so the news does not wait for it. */
async function fetchDrawing() {
  const { drawings, kinds, machines } = recording;
  const kind = kinds[machines[choice.machine]?.kind];
  if (!kind || drawings[kind.index] || awaitedDrawings.has(kind)) return;
  awaitedDrawings.add(kind);
  drawings[kind.index] = await get(`/drawing?kind=${kind.index}`).catch(() => null);
  awaitedDrawings.delete(kind);
}

/** During a pause, only a machine that was never shown needs the game. */
const wantsNews = () => !(isPaused && recording.logs[recording.machines[choice.machine]?.serial]);

async function poll() {
  for (;;) {
    if (wantsNews()) {
      const news = await fetchNews().catch(() => null);
      isGone = news === null;
      if (news && wantsNews()) takeNews(news);
    }
    if (!isGone) fetchDrawing();
    render();
    await new Promise((resolve) => setTimeout(resolve, isGone ? RETRY_MILLIS : POLL_MILLIS));
  }
}

function render() {
  const moment = momentOf(recording, choice.machine, choice.step);
  showHeader();
  setText(byId("chosen-name"), moment ? nameOf(recording, moment.machine) : "Graph");
  setText(byId("chosen-kind"), moment?.machine.name ? moment.kind.name : "");
  showMachines(recording, choice.machine);
  showGraph(moment, recording.drawings[moment?.kind.index]);
  showStack(moment);
  showLog(moment);
}

function showHeader() {
  let [status, text] = recording.run ? ["live", "Live"] : ["", "Connecting"];
  if (isPaused) [status, text] = ["paused", "Paused"];
  if (isGone) [status, text] = ["gone", "The game has gone"];
  if (saved) [status, text] = ["", `Saved ${new Date(saved.date).toLocaleString()}`];
  byId("status").className = status;
  setText(byId("status"), text);
  setText(byId("game"), recording.game || "statemachine");
  setText(document.querySelector("title"), `${recording.game || "statemachine"} inspector`);
  setText(byId("frame"), recording.frame > 1 ? `frame ${count(recording.frame)}` : "");
  setText(byId("pause"), isPaused ? "Resume" : "Pause");

  const notices = [
    isGone && "This is the last that was heard, and can still be saved. The page will find the game when it starts again.",
    recording.missed > 0 && `Missed ${plural(recording.missed, "step")}: the game took them faster than they could be recorded.`,
    recording.limit && `Only ${count(recording.limit)} machines can be shown.`,
  ].filter(Boolean);
  setText(byId("notice"), notices.join(" "));
  byId("notice").hidden = notices.length === 0;
}

function togglePause() {
  isPaused = !isPaused && !saved;
  choice.step = null;
  byId("log-scroller").scrollTop = 0;
  render();
}

function chooseMachine(index) {
  Object.assign(choice, { machine: index, step: null });
  awaited = null;
  if (!saved) {
    const machine = nameOf(recording, recording.machines[index]);
    history.replaceState(null, "", `#${new URLSearchParams({ machine })}`);
  }
  render();
}

function chooseStep(number) {
  choice.step = number;
  isPaused = true;
  render();
}

/** All that the game has recorded or, if it has gone, all that this page has seen. */
async function wholeRecording() {
  const whole = structuredClone(recording);
  const rest = saved || isGone ? null : await get("/recording").catch(() => null);
  if (!rest || rest.run !== whole.run) return whole;
  merge(whole, rest);
  for (const { index } of whole.kinds) {
    whole.drawings[index] ??= await get(`/drawing?kind=${index}`).catch(() => null);
  }
  return whole;
}

async function save() {
  const page = blankPage.cloneNode(true);
  const json = JSON.stringify({ recording: await wholeRecording(), choice, date: saved?.date ?? Date.now() });
  // A `<` in a state's text could otherwise end the script that holds it.
  page.querySelector("#saved").textContent = json.replaceAll("<", "\\u003c");
  const file = new Blob(["<!doctype html>\n", page.outerHTML], { type: "text/html" });
  const link = Object.assign(element("a"), {
    href: URL.createObjectURL(file),
    download: `${recording.game || "game"}-frame-${recording.frame ?? 0}.html`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

setUpMachines({ choose: chooseMachine, render });
setUpGraph();
makeChoosable(byId("log"), chooseStep);
byId("pause").addEventListener("click", togglePause);
byId("pause").hidden = saved !== null;
byId("save").addEventListener("click", save);
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  if (event.key === "p" || (event.key === "Escape" && isPaused)) togglePause();
  if (event.key === "/") {
    event.preventDefault();
    byId("name-filter").focus();
  }
});

render();
if (!saved) poll();
