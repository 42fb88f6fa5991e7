// What lies over a path: the ends that were placed, the moves on offer, a hint, a take-back.
import { NO_CELL } from "./board.js";
import { CELL, centreOf, cross, disc, label, shape } from "./shapes.js";

/** How far from the centre a mark goes to keep clear of a step. */
const CORNER = 0.36 * CELL;

export function drawMarks(board, { path, candidates, advised, givenUp }) {
  const centre = (cell) => centreOf(board, cell);
  const corner = (cell, side) => ({
    x: centre(cell).x + side * CORNER,
    y: centre(cell).y - CORNER,
  });
  const mark = (name, cell, ...parts) => shape("g", { class: name, "data-cell": cell }, ...parts);
  const marks = [];

  for (const [cell, text] of candidates) {
    const ring = disc(centre(cell), 0.27 * CELL);
    marks.push(mark("candidate", cell, ring, label(centre(cell), text, 0.32 * CELL)));
  }
  for (const [letter, cell] of Object.entries({ S: board.start, F: board.finish })) {
    if (cell === NO_CELL) continue;
    const isCovered = path.includes(cell) || candidates.has(cell);
    const [place, radius] = isCovered
      ? [corner(cell, -1), 0.14 * CELL]
      : [centre(cell), 0.27 * CELL];
    marks.push(mark("end", cell, disc(place, radius), label(place, letter, 1.3 * radius)));
  }
  if (advised !== undefined)
    marks.push(mark("advised", advised, disc(centre(advised), 0.17 * CELL)));
  if (givenUp !== undefined) {
    const d = cross(corner(givenUp, 1), 0.08 * CELL);
    marks.push(mark("given-up", givenUp, shape("path", { d })));
  }
  return marks;
}
