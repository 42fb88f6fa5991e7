// Puts one question at a time to a worker.
import { answerOf } from "./library.js";

export class Solver {
  #module;
  #worker;
  #settle;

  constructor(module) {
    this.#module = module;
  }

  /** Resolves to the reply, or to null if a stop or a later question overtakes it. */
  ask(task, question, onProgress) {
    this.stop();
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) =>
      data.progress ? onProgress(data.progress) : this.#conclude(data.reply);
    this.#worker.onerror = () => {
      this.#dismissWorker();
      this.#conclude(answerOf("failed", "the search could not be started; try reloading"));
    };
    this.#worker.postMessage({ module: this.#module, task, question });
    return new Promise((resolve) => (this.#settle = resolve));
  }

  /** A busy worker reads no messages, so the only way to stop it is to end it. */
  stop() {
    if (!this.#settle) return;
    this.#dismissWorker();
    this.#conclude(null);
  }

  #dismissWorker() {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
  }

  #conclude(reply) {
    this.#settle?.(reply);
    this.#settle = undefined;
  }
}
