// A run of the game as it was at one moment, put together from what `view.rs` and `log.rs` send.
// It is plain data, so that it can be saved. A machine or a log in it is replaced, never changed.

const emptyRecording = () => ({
  revision: 0,
  kinds: [],
  drawings: [],
  /** By serial, as are the logs. */
  machines: {},
  logs: {},
  /** For each of the recorder's places, the serial of the machine that has it. */
  serials: [],
  /** The serial of the machine that is shown, and the number of the entry, if one was chosen. */
  choice: { machine: null, entry: null },
});

/** A moment that later news leaves alone. The drawings are shared, since they never change. */
const copyOf = (recording) => ({
  ...recording,
  kinds: [...recording.kinds],
  machines: { ...recording.machines },
  logs: { ...recording.logs },
  serials: [...recording.serials],
});

const chosenMachine = (recording) => recording.machines[recording.choice.machine];

/** The page follows one log at a time, so any other may be missing, or end too early. */
const hasLogOf = (recording, machine) => recording.logs[machine.serial]?.revision === machine.logRevision;

function nameOf(recording, { name, id, kind }) {
  return [name ?? recording.kinds[kind].name, id].filter((part) => part !== null).join(" ");
}

/** Moves the recording on to the moment of `news`. */
function merge(recording, { kinds, machines, log, ...facts }) {
  Object.assign(recording, facts);
  for (const kind of kinds) recording.kinds[kind.index] = kind;
  for (const machine of machines) {
    const old = recording.machines[recording.serials[machine.index]];
    if (old && old.serial !== machine.serial) giveWay(recording, old, machine);
    recording.serials[machine.index] = machine.serial;
    recording.machines[machine.serial] = machine;
  }
  if (log) mergeLog(recording, log);
}

/** The recorder has let go of `old`. The page keeps it while it is chosen. */
function giveWay(recording, old, successor) {
  const isChosen = old.serial === recording.choice.machine;
  if (isChosen && old.name !== null) {
    recording.machines[old.serial] = { ...old, isGone: true };
    return;
  }
  if (isChosen) recording.choice = { machine: successor.serial, entry: null };
  delete recording.machines[old.serial];
  delete recording.logs[old.serial];
}

function mergeLog(recording, log) {
  const old = recording.logs[log.serial];
  const isKept = ({ number }) => number <= old.confirmed && (
    number === recording.choice.entry || log.kept.some(([first, last]) => first <= number && number <= last)
  );
  const added = log.entries.filter(({ number }) => number > (old?.confirmed ?? 0));
  const entries = [...old?.entries.filter(isKept) ?? [], ...added];
  recording.logs[log.serial] = { ...log, entries, frame: recording.frame };
}

