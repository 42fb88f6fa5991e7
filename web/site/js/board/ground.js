// What lies under a path: squares, holes, seams and coordinates.
import { CELL, centreOf, cross, label, seamGapOf, shape, zoomOf } from "./shapes.js";

export function drawGround(board) {
  const size = { width: board.cols * CELL, height: board.rows * CELL };
  const cells = Array.from({ length: board.rows * board.cols }, (_, cell) => cell);
  const holes = [...board.holes];
  return [
    shape("rect", { ...size, class: "light" }),
    squares(
      board,
      cells.filter((cell) => isDark(board, cell)),
      "dark",
    ),
    squares(board, holes, "hole"),
    shape("path", {
      d: holes.map((cell) => cross(centreOf(board, cell), 0.13 * CELL)).join(""),
      class: "hole-cross",
    }),
    shape("rect", { ...size, class: "edge" }),
    ...seams(board, size),
    ...coordinates(board, size),
  ];
}

// As on a chessboard, a1 is dark.
function isDark(board, cell) {
  const { row, col } = board.squareOf(cell);
  return (board.rows - row + col) % 2 === 1;
}

function squares(board, cells, name) {
  const outlines = cells.map((cell) => {
    const { row, col } = board.squareOf(cell);
    return `M${col * CELL} ${row * CELL}h${CELL}v${CELL}h${-CELL}z`;
  });
  return shape("path", { d: outlines.join(""), class: name });
}

// Edges that are joined carry the same arrows, which point the way in which they are glued.
function seams(board, { width, height }) {
  const gap = seamGapOf(board);
  const arrow = (x) => `M${x - gap} ${-0.7 * gap}l${gap} ${0.7 * gap}l${-gap} ${0.7 * gap}`;
  const seam = (x, y, degrees, length, tips, name) =>
    shape("path", {
      d: `M${-length / 2} 0h${length}${tips.map(arrow).join("")}`,
      transform: `translate(${x} ${y}) rotate(${degrees})`,
      class: `seam ${name}`,
    });
  const side = (x, degrees) => seam(x, height / 2, degrees, height, [gap / 2], "side");
  const top = (y) => seam(width / 2, y, 0, width, [0, 1.3 * gap], "top");
  return [
    ...(board.joinsSides ? [side(-gap, -90), side(width + gap, board.flips ? 90 : -90)] : []),
    ...(board.joinsTop ? [top(-gap), top(height + gap)] : []),
  ];
}

function coordinates(board, { height }) {
  const zoom = zoomOf(board);
  const interval = board.hasChessNames ? 1 : 5 * Math.ceil(board.side / 60);
  const every = (count) =>
    Array.from({ length: Math.ceil(count / interval) }, (_, i) => i * interval);
  const write = (x, y, text) => label({ x, y }, text, 13 * zoom, "coordinate");
  return [
    ...every(board.rows).map((row) => write(-24 * zoom, (row + 0.5) * CELL, board.rowName(row))),
    ...every(board.cols).map((col) =>
      write((col + 0.5) * CELL, height + 24 * zoom, board.colName(col)),
    ),
  ];
}
