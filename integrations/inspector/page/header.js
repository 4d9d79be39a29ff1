// Which moment the page shows, what has become of the game, and what the page cannot know.

function showHeader({ live, held, earlier, saved, isPausing, savingNote }) {
  const recording = held ?? live;
  const isEarlier = !saved && recording.run !== live.run;
  let [status, text] = {
    connecting: ["", "Connecting"],
    live: ["live", "Live"],
    silent: ["gone", "The game does not answer"],
    gone: ["gone", "The game has gone"],
  }[contact];
  if (held && contact === "live") [status, text] = ["paused", isPausing ? "Pausing" : "Paused"];
  if (isEarlier) [status, text] = ["paused", "An earlier run"];
  if (saved) [status, text] = ["", `Saved ${new Date(saved.date).toLocaleString()}`];
  byId("status").className = status;
  setText(byId("status"), text);
  setText(byId("game"), recording.game || "statemachine");
  setText(document.querySelector("title"), `${recording.game || "statemachine"} inspector`);
  setText(byId("frame"), recording.frame > 1 ? `frame ${count(recording.frame)}` : "");
  setText(byId("pause"), held ? (isEarlier ? "Show the new run" : "Resume") : "Pause");
  byId("pause").hidden = Boolean(saved);
  byId("earlier").hidden = !earlier || isEarlier;

  const { missed, limit } = recording;
  const { panic } = isEarlier || saved ? recording : live;
  const shared = Object.values(recording.machines).find((machine) => machine.isShared);
  const notices = [
    panic && `In frame ${count(panic.frame)} the game ${panic.message}`,
    contact === "gone" && "This is what the page had heard, and it can still be saved. The page will find the game when it starts again.",
    contact === "silent" && "It may be held in a debugger. This is what the page had heard, and it can still be saved.",
    isEarlier && contact === "live" && "The game has started again. The page still shows the run before.",
    earlier && !isEarlier && !earlier.wasShown && "The game has started again. The run before is kept until it next does.",
    missed > 0 && `Missed ${plural(missed, "step")}: the game took them faster than they could be recorded.`,
    limit && `Only ${count(limit)} machines can be shown.`,
    shared && `Several machines are watched as "${nameOf(recording, shared)}", so the frame count may have run ahead. Give each an id of its own: watch!(name, id, machine).`,
    savingNote,
  ].filter(Boolean);
  showEach(byId("notices"), notices, { key: (notice) => notice, create: (notice) => element("p", "", notice) });
  byId("notices").hidden = notices.length === 0;
}

