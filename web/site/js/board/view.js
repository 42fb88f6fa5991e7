// A board on the screen, whose squares can be picked by pointer or keyboard.
import { NO_CELL } from "./board.js";
import { drawGround } from "./ground.js";
import { drawMarks } from "./marks.js";
import { drawFrames, drawMove, drawStep, shaded } from "./path.js";
import { box, CELL, centreOf, shape, zoomOf } from "./shapes.js";

const LAYERS = ["ground", "culprits", "moves", "under", "steps", "over", "cursor"];
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class BoardView {
  #layers = Object.fromEntries(LAYERS.map((name) => [name, shape("g", { class: name })]));
  #svg;
  #announcer = document.createElement("p");
  #board;
  #scene;
  #cursor = 0;

  constructor(container, name, onPick) {
    const attributes = {
      class: "board",
      tabindex: 0,
      role: "application",
      "aria-label": `${name}. Arrow keys choose a square, and Enter picks it.`,
    };
    this.#svg = shape("svg", attributes, ...Object.values(this.#layers));
    this.#announcer.className = "unseen";
    this.#announcer.setAttribute("aria-live", "polite");
    container.append(this.#svg, this.#announcer);

    this.#svg.addEventListener("click", (event) => {
      const cell = this.#cellUnder(event);
      if (cell === NO_CELL) return;
      this.#moveCursor(cell);
      onPick(cell);
    });
    this.#svg.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in ARROWS) this.#nudgeCursor(...ARROWS[event.key]);
      else if (event.key === "Enter" || event.key === " ") onPick(this.#cursor);
      else return;
      event.preventDefault();
      this.#announceCursor();
    });
  }

  /**
   * `length` is that of the finished path, over which the shades are spread. `candidates` maps
   * cells to their labels; `advised` and `givenUp` are cells.
   */
  show(board, { path = [], length = board.freeCount, culprits = [], ...marks } = {}) {
    const isNewBoard = board !== this.#board;
    if (isNewBoard) this.#layOut(board);
    const drawn = !isNewBoard && length === this.#scene.length ? this.#scene.path : [];
    this.#scene = { path: [...path], length, culprits, candidates: new Map(), ...marks };
    this.#redrawPath(drawn);
    this.#redrawMarks();
  }

  #layOut(board) {
    this.#board = board;
    const [near, far] = [14 * zoomOf(board), 38 * zoomOf(board)];
    const [width, height] = [board.cols, board.rows].map((side) => side * CELL + near + far);
    this.#svg.setAttribute("viewBox", `${-far} ${-near} ${width} ${height}`);
    this.#svg.style.setProperty("--zoom", zoomOf(board));
    this.#layers.ground.replaceChildren(...drawGround(board));
    this.#moveCursor(Math.min(this.#cursor, board.rows * board.cols - 1));
  }

  // A search changes only the end of its path, so what is drawn already mostly stays.
  #redrawPath(drawn) {
    const { path, length } = this.#scene;
    const { moves, steps } = this.#layers;
    let kept = 0;
    while (kept < path.length && path[kept] === drawn[kept]) kept++;
    keepFirst(steps, kept);
    keepFirst(moves, Math.max(kept - 1, 0));
    for (let index = kept; index < path.length; index++) {
      const share = index / Math.max(length - 1, 1);
      steps.append(shaded(drawStep(this.#board, path[index], index + 1), share));
      if (index === 0) continue;
      moves.append(shaded(drawMove(this.#board, path[index - 1], path[index], "move"), share));
    }
  }

  #redrawMarks() {
    const board = this.#board;
    const { path, culprits } = this.#scene;
    const isClosed = path.length > 2 && board.isClosedTour(path);
    this.#layers.culprits.replaceChildren(
      ...culprits.map((cell) => box(centreOf(board, cell), 0.47 * CELL, "culprit")),
    );
    this.#layers.under.replaceChildren(
      ...(isClosed ? [drawMove(board, path.at(-1), path[0], "closing")] : []),
      ...drawFrames(board, path),
    );
    this.#layers.over.replaceChildren(...drawMarks(board, this.#scene));
  }

  #cellUnder({ clientX, clientY }) {
    const toBoard = this.#svg.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    return this.#board.cellAt(Math.floor(y / CELL), Math.floor(x / CELL));
  }

  #nudgeCursor(rows, cols) {
    const { row, col } = this.#board.squareOf(this.#cursor);
    const cell = this.#board.cellAt(row + rows, col + cols);
    if (cell !== NO_CELL) this.#moveCursor(cell);
  }

  #moveCursor(cell) {
    this.#cursor = cell;
    this.#layers.cursor.replaceChildren(box(centreOf(this.#board, cell), 0.47 * CELL));
  }

  #announceCursor() {
    const [board, cell] = [this.#board, this.#cursor];
    const { path, culprits, candidates } = this.#scene;
    const facts = [
      board.nameOf(cell),
      board.holes.has(cell) && "hole",
      cell === board.start && "start",
      cell === board.finish && "finish",
      path.includes(cell) && `step ${path.indexOf(cell) + 1}`,
      candidates.has(cell) && "one move away",
      candidates.get(cell) && `${candidates.get(cell)} onward`,
      culprits.includes(cell) && "at fault",
    ];
    this.#announcer.textContent = facts.filter(Boolean).join(", ");
  }
}

function keepFirst(layer, count) {
  for (let spare = layer.childElementCount - count; spare > 0; spare--) layer.lastChild.remove();
}
