// The drawing: what is marked on it, and panning and zooming.

const viewport = byId("graph");
/** Below this the names cannot be read, so a graph opens on its running state instead. */
const LEGIBLE_SCALE = 0.55;
const FOLLOWING_SCALE = 0.8;
/** `mode` is "fit", "follow", or "free" once the user has panned. */
const camera = { x: 0, y: 0, scale: 1, mode: "fit" };
let drawn = { drawing: null, svg: null, marks: null };

function showGraph(moment, drawing, isAwaited) {
  const isNew = drawing !== drawn.drawing;
  if (isNew) {
    viewport.innerHTML = drawing?.svg ?? "";
    drawn = { drawing, svg: viewport.querySelector("svg"), marks: null };
  }
  let note = drawing?.error ? `No diagram: ${drawing.error}.` : "";
  if (!drawing) note = isAwaited ? "Drawing…" : "No diagram: the game had not drawn it.";
  if (!moment) note = "No machine has taken a step or been watched yet.";
  setText(byId("graph-note"), note);
  if (!drawn.svg) return;

  const { machine, entry, log } = moment;
  const marks = `${shown().run} ${machine.serial} ${machine.logRevision} ${log?.revision} ${entry?.number}`;
  if (marks === drawn.marks) return;
  drawn.marks = marks;
  mark(moment);
  // The last graph's scale may be far too small or large for this one.
  if (isNew) camera.scale = FOLLOWING_SCALE;
  if (isNew) setMode(fittingScale() < LEGIBLE_SCALE ? "follow" : "fit", { glide: false });
  else if (camera.mode === "follow") follow({ glide: true });
}

function mark({ stack, entry, log }) {
  for (const part of drawn.svg.querySelectorAll("[data-state]")) {
    const topmost = stack?.findLast(({ state }) => state === Number(part.dataset.state));
    part.classList.toggle("running", topmost?.isRunning === true);
    part.classList.toggle("paused", topmost?.isRunning === false);
  }
  const arrows = [...drawn.svg.querySelectorAll("[data-edge]")];
  const lit = litArrow(arrows, entry);
  for (const arrow of arrows) {
    const first = log?.firstTaken[arrow.dataset.edge];
    arrow.classList.toggle("untaken", !(first > 0 && first <= (entry?.number ?? Infinity)));
    arrow.classList.toggle("lit", arrow === lit);
  }
  // Arrows may share a trunk, where the one drawn last shows.
  drawn.svg.append(...drawn.svg.querySelectorAll("[data-edge]:not(.untaken)"), ...(lit ? [lit] : []));
}

/** A pop has an arrow to each state that can push. It took the one to the state that it uncovered. */
function litArrow(arrows, entry) {
  const taken = arrows.filter((arrow) => Number(arrow.dataset.edge) === entry?.edge);
  const arrowTo = ([state]) => taken.find((arrow) => Number(arrow.dataset.to) === state);
  return entry?.stack?.map(arrowTo).findLast(Boolean) ?? taken[0];
}

function moveCamera(to, { glide = false } = {}) {
  const { x, y, scale, mode } = Object.assign(camera, to);
  byId("follow").ariaPressed = String(mode === "follow");
  if (!drawn.svg) return;
  drawn.svg.classList.toggle("gliding", glide);
  drawn.svg.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
}

function fittingScale() {
  const { width, height } = drawn.svg.viewBox.baseVal;
  return Math.min(viewport.clientWidth / width, viewport.clientHeight / height, 1.25);
}

function centreOn({ x, y, width, height }, scale, options) {
  moveCamera({
    x: viewport.clientWidth / 2 - (x + width / 2) * scale,
    y: viewport.clientHeight / 2 - (y + height / 2) * scale,
    scale,
  }, options);
}

function setMode(mode, options = { glide: true }) {
  moveCamera({ mode });
  if (!drawn.svg || mode === "free") return;
  const whole = drawn.svg.viewBox.baseVal;
  if (mode === "fit") centreOn(whole, fittingScale(), options);
  else centreOn(runningBox() ?? whole, Math.max(camera.scale, FOLLOWING_SCALE), options);
}

const runningBox = () => drawn.svg.querySelector(".state.running")?.getBBox();

/** Moves only when the running state nears the border, since a graph that never rests is no use. */
function follow(options) {
  const box = runningBox();
  if (!box) return;
  const x = (camera.x + (box.x + box.width / 2) * camera.scale) / viewport.clientWidth;
  const y = (camera.y + (box.y + box.height / 2) * camera.scale) / viewport.clientHeight;
  if (Math.max(Math.abs(x - 0.5), Math.abs(y - 0.5)) > 0.4) centreOn(box, camera.scale, options);
}

const toggleFollow = () => setMode(camera.mode === "follow" ? "free" : "follow");
const pan = (dx, dy) => moveCamera({ x: camera.x + dx, y: camera.y + dy, mode: "free" });

function zoom(factor, x = viewport.clientWidth / 2, y = viewport.clientHeight / 2) {
  const scale = Math.min(Math.max(camera.scale * factor, 0.02), 4);
  const change = scale / camera.scale;
  const mode = camera.mode === "follow" ? "follow" : "free";
  moveCamera({ x: x - (x - camera.x) * change, y: y - (y - camera.y) * change, scale, mode });
}

/** Gives the graph's keys, in lower case. */
function setUpGraph() {
  const keys = {
    "arrowleft": () => pan(60, 0),
    "arrowright": () => pan(-60, 0),
    "arrowup": () => pan(0, 60),
    "arrowdown": () => pan(0, -60),
    "+": () => zoom(1.25),
    "=": () => zoom(1.25),
    "-": () => zoom(0.8),
    "0": () => setMode("fit"),
    "f": toggleFollow,
  };
  for (const [id, key] of Object.entries({ "zoom-in": "+", "zoom-out": "-", "fit": "0", "follow": "f" })) {
    byId(id).addEventListener("click", keys[key]);
  }
  viewport.addEventListener("wheel", (event) => {
    event.preventDefault();
    const { left, top } = viewport.getBoundingClientRect();
    zoom(Math.exp(-event.deltaY / 400), event.clientX - left, event.clientY - top);
  }, { passive: false });

  let last;
  viewport.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    viewport.setPointerCapture(event.pointerId);
    last = event;
  });
  viewport.addEventListener("pointermove", (event) => {
    if (!viewport.hasPointerCapture(event.pointerId) || !event.isPrimary) return;
    pan(event.clientX - last.clientX, event.clientY - last.clientY);
    last = event;
  });
  // In a large graph, this is how one sees where a state's arrows go.
  viewport.addEventListener("pointerover", (event) => {
    const state = event.target.closest(".state, .parent")?.dataset.state;
    for (const arrow of viewport.querySelectorAll("[data-edge]")) {
      arrow.classList.toggle("near", [arrow.dataset.from, arrow.dataset.to].includes(state));
    }
  });
  new ResizeObserver(() => setMode(camera.mode, { glide: false })).observe(viewport);
  return keys;
}

