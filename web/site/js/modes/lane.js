// One textbook method in the comparison: its search, its board and its totals.
// It holds one position and one reel of the events to come, however long the search.
import { BoardView } from "../board/view.js";
import {
  applyEvent,
  firstPosition,
  NUMBERS_PER_EVENT,
  onwardCount,
  pathOf,
} from "../engine/position.js";
import { Solver } from "../engine/solver.js";
import { describeTour, showVerdict } from "../verdict.js";

const EMPTY_REEL = new Int32Array();

export class Lane {
  #element;
  #solver;
  #view;
  #board;
  #question;
  #position;
  #reel;
  #answer; // What the search comes to after the reel, if that is known.

  constructor(element, module, onPick) {
    this.#element = element;
    element.append(element.closest("section").querySelector("template").content.cloneNode(true));
    this.#solver = new Solver(module);
    const name = element.querySelector("h2").textContent;
    this.#view = new BoardView(element.querySelector(".stage"), name, onPick);
  }

  reset({ board, closure }) {
    this.stop();
    this.#board = board;
    this.#question = { fields: board.fields, closure, method: this.#element.dataset.method };
    this.#position = firstPosition();
    this.#reel = EMPTY_REEL;
    this.#answer = undefined;
  }

  stop() {
    this.#solver.stop();
  }

  get isDone() {
    return this.#answer !== undefined && this.#reel.length === 0;
  }

  get path() {
    return pathOf(this.#position);
  }

  /** Makes sure that there is a next event, unless the search is over or is stopped meanwhile. */
  async load() {
    if (this.#reel.length > 0 || this.isDone) return;
    this.#say({ outcome: "searching" });
    const reply = await this.#ask("reel");
    this.#reel = reply?.reel ?? this.#reel;
    if (reply?.outcome) this.#answer = reply;
  }

  /** Goes on by up to `count` of the loaded events. */
  advance(count) {
    for (let left = count; left > 0 && this.#reel.length > 0; left--) {
      applyEvent(this.#position, ...this.#reel.subarray(0, NUMBERS_PER_EVENT));
      this.#reel = this.#reel.subarray(NUMBERS_PER_EVENT);
    }
  }

  /** Goes on at full speed, until the search is over or is stopped. */
  async finish() {
    if (this.#answer) this.advance(Infinity);
    if (this.isDone) return;
    const jumpTo = (position) => {
      this.#position = position;
      this.#reel = EMPTY_REEL;
    };
    const reply = await this.#ask("finish", jumpTo);
    if (!reply) return;
    jumpTo(reply.position ?? this.#position);
    this.#answer = reply;
  }

  show(isRunning) {
    const [position, path] = [this.#position, this.path];
    const answer = this.isDone ? this.#answer : undefined;
    // A search that has run out of moves gives up its first square too, without an event.
    const scene =
      answer?.outcome === "impossible"
        ? { culprits: answer.culprits }
        : { path, candidates: this.#candidates(path), givenUp: position.givenUp };
    this.#view.show(this.#board, scene);
    this.#say(this.#verdict(answer, isRunning));
    const totals = {
      moves: position.moves,
      takeBacks: position.takeBacks,
      depth: scene.path?.length ?? 0,
    };
    for (const [name, total] of Object.entries(totals))
      this.#element.querySelector(`[data-total=${name}]`).textContent = total.toLocaleString("en");
  }

  #say(verdict) {
    showVerdict(this.#element.querySelector(".verdict"), verdict);
  }

  #ask(task, onProgress) {
    return this.#solver.ask(task, { ...this.#question, seen: this.#position.events }, onProgress);
  }

  #candidates(path) {
    const targets = path.length > 0 ? this.#board.targetsOf(path.at(-1)) : [];
    const counts = targets.map((cell, move) => [cell, String(onwardCount(this.#position, move))]);
    return new Map(counts.filter(([, count]) => count >= 0));
  }

  #verdict(answer, isRunning) {
    if (answer?.outcome === "found")
      return { ...answer, message: describeTour(this.#board, answer.path) };
    if (answer) return answer;
    if (isRunning) return { outcome: "searching" };
    return this.#position.events > 0
      ? { outcome: "undecided", message: "paused before the answer was known" }
      : { outcome: "waiting", title: "Ready", message: "step, or play" };
  }
}
