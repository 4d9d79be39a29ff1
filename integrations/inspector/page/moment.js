// What is known of the chosen machine at the moment that the page shows. All panels draw from this.

function momentOf(recording) {
  const machine = chosenMachine(recording);
  if (!machine) return null;
  const kind = recording.kinds[machine.kind];
  const log = machine.isShared ? undefined : recording.logs[machine.serial];
  const isBehind = !hasLogOf(recording, machine);
  const chosen = log?.entries.find(({ number }) => number === recording.choice.entry);
  const facts = chosen ? past(chosen) : present(recording, machine, isBehind ? undefined : log);
  return {
    ...facts, machine, kind, log, isBehind,
    isChosen: chosen !== undefined,
    isUnconfirmed: chosen !== undefined && chosen.number > log.confirmed,
    stack: facts.stack && layered(kind, facts.stack),
  };
}

function past(entry) {
  const { stack, hidden, frame, at, reading } = entry;
  return { entry, stack, hidden, frame, time: at, reading };
}

function present(recording, machine, log) {
  const entry = log?.entries.findLast(({ number }) => number <= log.confirmed);
  if (!entry) {
    const stack = machine.isShared ? null : machine.stack.map((state) => [state]);
    return { stack, hidden: machine.hidden };
  }
  const { stack, hidden } = entry;
  const time = machine.isGone ? undefined : recording.now;
  // Fields change with no step, so an older log's are no good if the machine was watched since.
  const isCurrent = log.frame === recording.frame || log.watched === machine.lastWatched;
  if (!isCurrent) return { entry, stack, hidden, time };
  const reading = log.reading ?? (entry.reading?.frame === log.watched ? entry.reading : undefined);
  return { entry, stack, hidden, frame: log.watched, time, reading };
}

/** Says of each state whether it is in the top layer, which is the one that runs. */
function layered(kind, stack) {
  const isOutermost = ([state]) => kind.states[state].parent === null;
  const top = stack.findLastIndex(isOutermost);
  return stack.map(([state, since, wasEntered], index) => (
    { state, since, wasEntered, index, isOutermost: isOutermost([state]), isRunning: index >= top }
  ));
}

