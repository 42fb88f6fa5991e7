// The forms that set the board and the question.

const panel = document.querySelector("#settings");
const inputs = panel.elements;
const modes = document.querySelector("#modes");

/** What a click on a square places: "hole", "start" or "finish". */
export const chosenRole = () => inputs.role.value;

/** Calls `change` with the settings that differ; a new board is given by its `fields`. */
export function watchControls(currentBoard, change) {
  const edited = (changes) => ({ fields: { ...currentBoard().fields, ...changes } });
  const resized = () => ({
    fields: currentBoard().resized(Number(inputs.rows.value), Number(inputs.cols.value)),
  });
  const legged = () => edited({ piece: `${inputs.legA.value},${inputs.legB.value}` });
  const changes = {
    rows: resized,
    cols: resized,
    legA: legged,
    legB: legged,
    wrap: () => edited({ wrap: inputs.wrap.value }),
    piece: () => edited({ piece: inputs.piece.value }),
    closure: () => ({ closure: inputs.closure.value }),
  };
  panel.addEventListener("change", ({ target: { name } }) => {
    if (name in changes) change(changes[name]());
  });
  inputs.wipe.addEventListener("click", () => change(edited({ holes: [], start: "", finish: "" })));
  modes.addEventListener("change", ({ target }) => change({ mode: target.value }));
  for (const form of [panel, modes])
    form.addEventListener("submit", (event) => event.preventDefault());
}

export function showControls({ board, mode, closure }) {
  inputs.rows.value = board.rows;
  inputs.cols.value = board.cols;
  inputs.wrap.value = board.wrap;
  inputs.piece.value = board.fields.piece;
  if (inputs.piece.selectedIndex < 0) inputs.piece.value = "";
  // The library puts the shorter leg first, but the legs must not swap under the user's hands.
  const typedLegs = [inputs.legA.value, inputs.legB.value];
  if (typedLegs.reverse().join() !== board.fields.piece)
    [inputs.legA.value, inputs.legB.value] = board.legs;
  inputs.closure.value = closure;
  modes.elements.mode.value = mode;
  for (const element of document.querySelectorAll("[data-modes]"))
    element.hidden = !element.dataset.modes.split(" ").includes(mode);
}
