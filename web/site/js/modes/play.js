// A tour by hand. The library gives the hints, and judges a full board.
import { NO_CELL } from "../board/board.js";
import { BoardView } from "../board/view.js";
import { Solver } from "../engine/solver.js";
import { counted, describeTour, showVerdict, STOPPED } from "../verdict.js";
import { enable, wireButtons } from "./buttons.js";

export class PlayMode {
  #solver;
  #view;
  #verdict;
  #buttons;
  #board;
  #closure;
  #path = [];

  constructor(section, module) {
    this.#solver = new Solver(module);
    this.#view = new BoardView(section.querySelector(".stage"), "Your tour", (cell) =>
      this.#pick(cell),
    );
    this.#verdict = section.querySelector(".verdict");
    this.#buttons = wireButtons(section, {
      hint: () => this.#consult(),
      undo: () => this.#play(this.#path.slice(0, -1)),
      restart: () => this.#play(this.#opening()),
      stop: () => {
        this.#solver.stop();
        this.#show(STOPPED);
      },
    });
  }

  /** A game outlasts a look at the other modes, but not a change to the board. */
  enter({ board, closure }) {
    const isSameBoard = board === this.#board;
    [this.#board, this.#closure] = [board, closure];
    this.#play(isSameBoard ? this.#path : this.#opening());
  }

  leave() {
    this.#solver.stop();
  }

  picture() {
    return { path: this.#path };
  }

  #opening() {
    return this.#board.start === NO_CELL ? [] : [this.#board.start];
  }

  #candidates() {
    if (this.#path.length === 0) return [];
    const targets = this.#board.targetsOf(this.#path.at(-1));
    return targets.filter((cell) => cell !== NO_CELL && !this.#path.includes(cell));
  }

  #pick(cell) {
    const objection = this.#objectionTo(cell);
    if (!objection) {
      this.#play([...this.#path, cell]);
      return;
    }
    this.#solver.stop();
    const message = `the square ${this.#board.nameOf(cell)} ${objection}`;
    this.#show({ outcome: "waiting", title: "Not there", message });
  }

  #objectionTo(cell) {
    if (this.#board.holes.has(cell)) return "is a hole";
    if (this.#path.includes(cell)) return "has been visited";
    if (this.#path.length === 0 || this.#candidates().includes(cell)) return "";
    return `is not one move from ${this.#board.nameOf(this.#path.at(-1))}`;
  }

  #play(path) {
    this.#solver.stop();
    this.#path = path;
    if (path.length === this.#board.freeCount) this.#consult();
    else this.#show({ outcome: "waiting", ...this.#prompt() });
  }

  #prompt() {
    if (this.#path.length === 0)
      return { title: "Your move", message: "pick a square to start on" };
    const left = counted(this.#board.freeCount - this.#path.length, "square");
    return this.#candidates().length > 0
      ? { title: "Your move", message: `pick a ringed square; ${left} to go` }
      : {
          title: "Dead end",
          message: `no move is left, with ${left} to go; undo and try another way`,
        };
  }

  async #consult() {
    const [board, played] = [this.#board, this.#path];
    this.#show({ outcome: "searching" });
    const question = { fields: board.fields, closure: this.#closure, played };
    const answer = await this.#solver.ask("tour", question);
    if (!answer) return;
    if (answer.outcome === "impossible") {
      const message = `with your steps as clues, ${answer.message}`;
      this.#show({ ...answer, title: "It cannot be finished", message });
    } else if (answer.outcome !== "found") {
      this.#show(answer);
    } else if (played.length === board.freeCount) {
      this.#show({ ...answer, title: "You did it", message: describeTour(board, played) });
    } else {
      const advised = answer.path[played.length];
      const message = `one way goes by ${board.nameOf(advised)} next`;
      this.#show({ ...answer, title: "It can still be finished", message, advised });
    }
  }

  #show(verdict) {
    const { outcome, culprits, advised } = verdict;
    const candidates = new Map(this.#candidates().map((cell) => [cell, ""]));
    this.#view.show(this.#board, { path: this.#path, candidates, culprits, advised });
    showVerdict(this.#verdict, verdict);
    const hasMoved = this.#path.length > this.#opening().length;
    enable(this.#buttons.undo, hasMoved);
    enable(this.#buttons.restart, hasMoved);
    enable(this.#buttons.stop, outcome === "searching");
  }
}
