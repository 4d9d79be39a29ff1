// Writes a recording into a copy of the page, which then needs no game.

const blankPage = document.documentElement.cloneNode(true);

function download(recording, date) {
  const page = blankPage.cloneNode(true);
  // A `<` in a state's text could otherwise end the script that holds it.
  page.querySelector("#saved").textContent = JSON.stringify({ recording, date }).replaceAll("<", "\\u003c");
  const file = new Blob(["<!doctype html>\n", page.outerHTML], { type: "text/html" });
  const link = Object.assign(element("a"), {
    href: URL.createObjectURL(file),
    download: `${recording.game || "game"}-frame-${recording.frame ?? 0}.html`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

