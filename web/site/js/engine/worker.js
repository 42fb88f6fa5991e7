// Answers questions away from the page's thread.
//
// A search cannot be paused, since it is one call into C. But it is the same every time, so to go
// on from some event is to run it again and pass over what came before.
import { answerOf, Library } from "./library.js";
import { applyEvent, firstPosition, NUMBERS_PER_EVENT } from "./position.js";

const EVENTS_PER_REEL = 1 << 16;
const EVENTS_PER_REPORT = 1 << 18;

const tasks = {
  tour: (library, question) => library.tour(question),
  route: (library, question) => library.route(question),

  /** The events after the first `seen`, up to a reel of them; and the answer, if they end in it. */
  reel(library, question) {
    const numbers = [];
    let toSkip = question.seen;
    let isFull = false;
    const answer = library.trace(question, (kind, cell, step, onward) => {
      if (toSkip-- > 0) return true;
      isFull = numbers.length === EVENTS_PER_REEL * NUMBERS_PER_EVENT;
      if (!isFull) numbers.push(kind, cell, step, onward);
      return !isFull;
    });
    return { reel: Int32Array.from(numbers), ...(isFull ? {} : answer) };
  },

  /** Searches to the end, and reports the position now and then, once past the first `seen`. */
  finish(library, question) {
    const position = firstPosition();
    const answer = library.trace(question, (kind, cell, step, onward) => {
      applyEvent(position, kind, cell, step, onward);
      const isDue = position.events % EVENTS_PER_REPORT === 0 && position.events > question.seen;
      if (isDue) postMessage({ progress: position });
      return true;
    });
    return { position, ...answer };
  },
};

let started;

addEventListener("message", async ({ data: { module, task, question } }) => {
  try {
    started ??= Library.start(module);
    postMessage({ reply: tasks[task](await started, question) });
  } catch (error) {
    started = undefined; // After a trap, the library's memory cannot be trusted.
    postMessage({ reply: answerOf("failed", `the search broke off: ${error.message}`) });
  }
});
