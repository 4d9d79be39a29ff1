// The page's copy of what `view.rs` sends. It is plain data, so that it can be saved.

const MAX_ENTRIES = 2000;

const emptyRecording = () => ({ revision: 0, kinds: [], machines: [], logs: {}, drawings: [] });

function merge(recording, { kinds, machines, logs, ...facts }) {
  Object.assign(recording, facts);
  for (const kind of kinds) recording.kinds[kind.index] = kind;
  for (const machine of machines) {
    const old = recording.machines[machine.index];
    if (old && old.serial !== machine.serial) delete recording.logs[old.serial];
    recording.machines[machine.index] = machine;
  }
  for (const log of logs) mergeLog(recording, log);
}

function mergeLog(recording, log) {
  const old = recording.logs[log.serial]?.entries ?? [];
  const added = log.entries.filter((entry) => entry.number > (old.at(-1)?.number ?? 0));
  recording.logs[log.serial] = { ...log, entries: [...old, ...added].slice(-MAX_ENTRIES) };
}

/** A machine as it was after the entry numbered `step`, or else as it is. */
function momentOf(recording, index, step) {
  const machine = recording.machines[index];
  if (!machine) return null;
  const kind = recording.kinds[machine.kind];
  const log = recording.logs[machine.serial];
  // A machine that was chosen during a pause has gone on since.
  const entries = log?.entries.filter((entry) => entry.at <= recording.now) ?? [];
  const chosen = entries.find((entry) => entry.number === step);
  const entry = chosen ?? entries.at(-1);
  const isLatest = entry !== undefined && entry === log.entries.at(-1);
  const left = chosen && entries[entries.indexOf(chosen) + 1];
  return {
    machine, kind, log, entries, entry, isLatest,
    isChosen: chosen !== undefined,
    time: left?.at ?? recording.now,
    stack: entry ? layered(kind, entry.stack) : [],
  };
}

/** Says of each state whether it is in the top layer, which is the one that runs. */
function layered(kind, stack) {
  const isOutermost = ([state]) => kind.states[state].parent === null;
  const top = stack.findLastIndex(isOutermost);
  return stack.map(([state, since], index) => (
    { state, since, index, isOutermost: isOutermost([state]), isRunning: index >= top }
  ));
}

