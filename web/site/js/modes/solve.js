// Finds a tour or a route whenever the settings change.
import { NO_CELL } from "../board/board.js";
import { BoardView } from "../board/view.js";
import { Solver } from "../engine/solver.js";
import { counted, describeTour, sentence, showVerdict, STOPPED } from "../verdict.js";
import { enable, wireButtons } from "./buttons.js";

const MOST_NAMED = 12;

const NEEDS_ENDS = {
  outcome: "waiting",
  title: "From where to where?",
  message: "place a start and a finish on the board",
};

export class SolveMode {
  #solver;
  #view;
  #verdict;
  #buttons;
  #settings;
  #answer;

  constructor(section, module, onPick, change) {
    this.#solver = new Solver(module);
    this.#view = new BoardView(section.querySelector(".stage"), "Board", onPick);
    this.#verdict = section.querySelector(".verdict");
    this.#buttons = wireButtons(section, {
      another: () => change({ seed: (this.#settings.seed + 1) >>> 0 }),
      stop: () => {
        this.#solver.stop();
        this.#show(STOPPED);
      },
    });
  }

  async enter(settings) {
    this.#settings = settings;
    const { board, mode, closure, seed } = settings;
    if (mode === "route" && [board.start, board.finish].includes(NO_CELL)) {
      this.#show(NEEDS_ENDS);
      return;
    }
    this.#show({ outcome: "searching" });
    const answer = await this.#solver.ask(mode, { fields: board.fields, closure, seed });
    if (!answer) return;
    if (answer.outcome === "found")
      answer.message = (mode === "tour" ? describeTour : describeRoute)(board, answer.path);
    this.#show(answer);
  }

  leave() {
    this.#solver.stop();
  }

  picture() {
    const { outcome, message, path, culprits } = this.#answer;
    return { path, culprits, caption: outcome === "impossible" ? sentence(message) : "" };
  }

  #show(answer) {
    this.#answer = answer;
    const { outcome, path = [], culprits } = answer;
    this.#view.show(this.#settings.board, { path, length: path.length, culprits });
    showVerdict(this.#verdict, answer);
    enable(this.#buttons.stop, outcome === "searching");
    enable(this.#buttons.another, outcome === "found" || outcome === "undecided");
  }
}

function describeRoute(board, path) {
  const names = path.map((cell) => board.nameOf(cell));
  const way = names.length > MOST_NAMED ? [names[0], "…", names.at(-1)] : names;
  return `a shortest route has ${counted(path.length - 1, "move")}: ${way.join(" → ")}`;
}
