// A board as the library describes it. It never changes: an edit gives the fields of another one.
// A square is known by its cell, which is its place in reading order.

const MOVES = [0, 1, 2, 3, 4, 5, 6, 7];
const ALPHABET = 26;
export const NO_CELL = -1;

export class Board {
  /** Throws a RangeError with the library's reason if the fields make no board. */
  constructor(library, fields) {
    const parts = library.describe({ fields });
    if (parts.outcome !== "found") throw new RangeError(parts.message);
    [this.rows, this.cols] = parts.size;
    [this.start, this.finish] = parts.ends;
    this.wrap = parts.wrap;
    this.legs = parts.legs;
    this.holes = new Set(parts.holes);
    this.offsets = MOVES.map((move) => ({
      row: parts.rowOffsets[move],
      col: parts.colOffsets[move],
    }));
    this.targets = parts.targets;

    this.side = Math.max(this.rows, this.cols);
    this.freeCount = this.rows * this.cols - this.holes.size;
    this.hasChessNames = this.side <= ALPHABET;
    this.joinsSides = !["none", "rows"].includes(this.wrap);
    this.joinsTop = ["rows", "torus", "klein"].includes(this.wrap);
    this.flips = ["mobius", "klein"].includes(this.wrap);
  }

  squareOf(cell) {
    return { row: Math.floor(cell / this.cols), col: cell % this.cols };
  }

  cellAt(row, col) {
    const isInside = row >= 0 && row < this.rows && col >= 0 && col < this.cols;
    return isInside ? row * this.cols + col : NO_CELL;
  }

  /** Where each of the moves A to H leads: a cell, or NO_CELL. */
  targetsOf(cell) {
    return this.targets.slice(cell * MOVES.length, (cell + 1) * MOVES.length);
  }

  isClosedTour(path) {
    return path.length === this.freeCount && this.targetsOf(path.at(-1)).includes(path[0]);
  }

  rowName(row) {
    return String(this.hasChessNames ? this.rows - row : row);
  }

  colName(col) {
    return this.hasChessNames ? (col + 10).toString(36) : String(col);
  }

  nameOf(cell) {
    if (cell === NO_CELL) return "";
    const { row, col } = this.squareOf(cell);
    return this.hasChessNames ? this.colName(col) + this.rowName(row) : `${row},${col}`;
  }

  get fields() {
    return this.#fieldsWith(this, (cell) => this.nameOf(cell));
  }

  /** Puts a hole, the start or the finish on a cell, or takes it off if it is there already. */
  toggled(role, cell) {
    const holes = new Set(this.holes);
    if (!holes.delete(cell) && role === "hole") holes.add(cell);
    const endAfter = (end) => {
      if (this[end] === cell) return NO_CELL;
      return role === end ? cell : this[end];
    };
    const marks = { holes, start: endAfter("start"), finish: endAfter("finish") };
    return this.#fieldsWith(marks, (marked) => this.nameOf(marked));
  }

  /** The bottom left corner stays put, so that marks keep their chess names while they fit. */
  resized(rows, cols) {
    const nameAfter = (cell) => {
      const { row, col } = this.squareOf(cell);
      const newRow = row + rows - this.rows;
      return cell !== NO_CELL && newRow >= 0 && col < cols ? `${newRow},${col}` : "";
    };
    return { ...this.#fieldsWith(this, nameAfter), size: `${rows}x${cols}` };
  }

  #fieldsWith({ holes, start, finish }, nameOf) {
    return {
      size: `${this.rows}x${this.cols}`,
      wrap: this.wrap,
      piece: this.legs.join(","),
      holes: [...holes].map(nameOf),
      start: nameOf(start),
      finish: nameOf(finish),
    };
  }
}
