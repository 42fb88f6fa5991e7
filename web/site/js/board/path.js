// The moves and steps of a path, shaded from first to last.
import { box, CELL, centreOf, disc, label, seamGapOf, shape } from "./shapes.js";

/** On a longer side, numbers would be too small to read. */
const LONGEST_NUMBERED = 26;
const LAST_SHADE = 4;
const FIRST_LIGHT_SHARE = 0.77;

/** `share` runs from 0 to 1. The shades are left to the style sheet, which knows the theme. */
export function shaded(element, share) {
  const below = Math.min(Math.floor(share * LAST_SHADE), LAST_SHADE - 1);
  const percent = (100 * (share * LAST_SHADE - below)).toFixed(1);
  const [from, to] = [below, below + 1].map((stop) => `var(--shade-${stop})`);
  element.style.color = `color-mix(in srgb, ${from}, ${to} ${percent}%)`;
  element.classList.toggle("late", share >= FIRST_LIGHT_SHARE);
  return element;
}

const isNumbered = (board) => board.side <= LONGEST_NUMBERED;

function stepRadius(board) {
  if (!isNumbered(board)) return 0.14 * CELL;
  return (board.freeCount < 100 ? 0.27 : 0.33) * CELL;
}

export function drawStep(board, cell, step) {
  const centre = centreOf(board, cell);
  const radius = stepRadius(board);
  const size = (step < 100 ? 1.02 : 0.82) * radius;
  const number = isNumbered(board) ? [label(centre, step, size, "number")] : [];
  return shape("g", { class: "step", "data-cell": cell }, disc(centre, radius), ...number);
}

/** The first step has a round frame, and the last a square one. */
export function drawFrames(board, path) {
  if (path.length === 0) return [];
  const radius = isNumbered(board) ? 1.26 * stepRadius(board) : 0.45 * CELL;
  const [first, last] = [path[0], path.at(-1)].map((cell) => centreOf(board, cell));
  return [disc(first, radius, "frame"), box(last, 0.94 * radius, "frame")].slice(0, path.length);
}

/** A move over a seam is two stubs: one leaves the board, and the other comes back onto it. */
export function drawMove(board, from, to, name) {
  const [here, there] = [board.squareOf(from), board.squareOf(to)];
  const offsets = board.offsets.filter((_, move) => board.targetsOf(from)[move] === to);
  if (offsets.some(({ row, col }) => board.cellAt(here.row + row, here.col + col) === to)) {
    const [a, b] = [centreOf(board, from), centreOf(board, to)];
    return shape("path", { d: `M${a.x} ${a.y}L${b.x} ${b.y}`, class: name });
  }
  const [{ row, col }] = offsets;
  const crossings = (here.col + col - there.col) / board.cols;
  const isFlipped = board.flips && crossings % 2 !== 0;
  const d = stub(board, from, row, col) + stub(board, to, isFlipped ? row : -row, -col);
  return shape("path", { d, class: `${name} wrapped` });
}

// As much of a move as fits before the seam.
function stub(board, cell, rows, cols) {
  const gap = seamGapOf(board);
  const { x, y } = centreOf(board, cell);
  const shareInside = (from, way, extent) =>
    way === 0 ? 1 : ((way > 0 ? extent * CELL + gap : -gap) - from) / (way * CELL);
  const share = Math.min(shareInside(x, cols, board.cols), shareInside(y, rows, board.rows), 1);
  return `M${x} ${y}l${share * cols * CELL} ${share * rows * CELL}`;
}
