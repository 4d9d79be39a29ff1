// Asks the game for what the page needs.

/** A game that is held in a debugger takes a request, and never answers. */
const TIMEOUT_MILLIS = 2000;

/** "connecting", "live", "silent" while the game does not answer, or "gone". */
let contact = "connecting";
/** Ends the requests that have no time limit, once the game stops answering. */
let longRequests = new AbortController();

async function get(path, parameters, signal = longRequests.signal) {
  const response = await fetch(`${path}?${new URLSearchParams(parameters)}`, { signal });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function queryFor(recording) {
  const { machine } = recording.choice;
  return { since: recording.revision, machine, after: recording.logs[machine]?.confirmed ?? 0 };
}

/** Gives `null`, and notes why, if there is no answer. */
async function fetchNews(query) {
  try {
    const news = await get("/news", query, AbortSignal.timeout(TIMEOUT_MILLIS));
    contact = "live";
    return news;
  } catch (error) {
    contact = error.name === "TimeoutError" ? "silent" : "gone";
    longRequests.abort();
    longRequests = new AbortController();
    return null;
  }
}

/**
 * Moves `recording` on to a moment at which the game has read every machine's fields, calls
 * `onHeld`, and fetches all logs of that moment. It stays as it is if the game does not answer.
 */
async function hold(recording, onHeld) {
  const news = contact === "live" && await get("/hold", queryFor(recording)).catch(() => null);
  const isHeld = news && news.run === recording.run;
  if (isHeld) merge(recording, news);
  onHeld?.();
  const logs = isHeld && await get("/logs", { hold: news.hold }).catch(() => null);
  for (const log of logs || []) mergeLog(recording, log);
}

/** The requests for drawings that are under way, by their kinds. */
const drawingRequests = new WeakMap();

/** A large graph takes a while to lay out, so the news does not wait for it. */
function fetchDrawing({ run, drawings }, kind) {
  if (!drawings[kind.index] && contact === "live" && !drawingRequests.has(kind)) {
    drawingRequests.set(kind, get("/drawing", { kind: kind.index })
      .then((drawing) => { if (drawing.run === run) drawings[kind.index] = drawing; }, () => {})
      .finally(() => drawingRequests.delete(kind)));
  }
  return drawingRequests.get(kind);
}

