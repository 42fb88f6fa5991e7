// Holds the settings, and keeps the address, the controls and the current mode in step with them.
//
// A mode has enter(settings), leave(), and picture(), which says what a download should show.
import { readAddress, writeAddress } from "./address.js";
import { Board } from "./board/board.js";
import { chosenRole, showControls, watchControls } from "./controls.js";
import { Library } from "./engine/library.js";
import { CompareMode } from "./modes/compare.js";
import { PlayMode } from "./modes/play.js";
import { SolveMode } from "./modes/solve.js";
import { copyLink, downloadSvg } from "./sharing.js";
import { sentence } from "./verdict.js";

const notice = document.querySelector("#notice");

const module = await WebAssembly.compile(await (await fetch("knight.wasm")).arrayBuffer());
// For what takes no time: reading a board, and drawing it. Searches run in workers.
const library = await Library.start(module);

let settings;

const mark = (cell) => change({ fields: settings.board.toggled(chosenRole(), cell) });
const solveMode = new SolveMode(document.querySelector("#solve"), module, mark, change);
const modes = {
  tour: solveMode,
  route: solveMode,
  compare: new CompareMode(document.querySelector("#compare"), module, mark),
  play: new PlayMode(document.querySelector("#play"), module),
};

function notify(text) {
  notice.textContent = text;
  notice.hidden = !text;
}

/** Throws a RangeError, and changes nothing, if the fields make no board. */
function adopt({ fields, ...changes }) {
  const board = fields ? new Board(library, fields) : settings.board;
  modes[settings?.mode]?.leave();
  settings = { ...settings, ...changes, board };
  notify("");
  showControls(settings);
  modes[settings.mode].enter(settings);
}

function change(changes) {
  try {
    adopt(changes);
    history.replaceState(null, "", writeAddress(settings));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    showControls(settings);
    notify(sentence(error.message));
  }
}

// A bad address is left as it is, to be corrected.
function followAddress() {
  try {
    adopt(readAddress(location.hash));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    adopt(readAddress(""));
    notify(`This address cannot be read: ${error.message}. Here is the usual board instead.`);
  }
}

document.querySelector("#download").addEventListener("click", () => {
  const { fields } = settings.board;
  const { svg, message } = library.draw({ fields, ...modes[settings.mode].picture() });
  if (message) notify(sentence(message));
  else downloadSvg(svg, `knight-${fields.size}.svg`);
});

document.querySelector("#share").addEventListener("click", async ({ target }) => {
  const link = new URL(writeAddress(settings), location.href).href;
  if (!(await copyLink(link, target))) notify(`Copying was refused. The link is ${link}`);
});

watchControls(() => settings.board, change);
addEventListener("hashchange", followAddress);
followAddress();

// Without it the page still works; it only cannot be reloaded offline.
navigator.serviceWorker?.register("offline.js").catch(() => {});
