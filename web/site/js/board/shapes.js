// SVG elements, and the measures that they share. Colours are in css/board.css.

/** The side of a square, as in the library's pictures. */
export const CELL = 64;

export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function centreOf(board, cell) {
  const { row, col } = board.squareOf(cell);
  return { x: (col + 0.5) * CELL, y: (row + 0.5) * CELL };
}

export const disc = ({ x, y }, r, name = "") => shape("circle", { cx: x, cy: y, r, class: name });

export const box = ({ x, y }, half, name = "") =>
  shape("rect", { x: x - half, y: y - half, width: 2 * half, height: 2 * half, class: name });

export const label = ({ x, y }, text, size, name = "") =>
  shape("text", { x, y: y + 0.36 * size, "font-size": size, class: name }, String(text));

export const cross = ({ x, y }, arm) =>
  `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;

/** A large board is shown smaller, so what stands round it has to be drawn larger. */
export const zoomOf = (board) => Math.max(board.side / 8, 0.7);

/** How far outside the board the seams of joined edges run. */
export const seamGapOf = (board) => 7 * zoomOf(board);
