// Backtracking and Warnsdorff's rule side by side, event for event.
import { enable, wireButtons } from "./buttons.js";
import { Lane } from "./lane.js";

const nextFrame = () => new Promise(requestAnimationFrame);
/** A hidden tab gets no frames, and should not make up for them all at once. */
const LONGEST_FRAME_MS = 100;

export class CompareMode {
  #lanes;
  #buttons;
  #speed;
  #settings;
  #isRunning = false;
  #pauses = 0;
  #lastStep = Promise.resolve();

  constructor(section, module, onPick) {
    this.#lanes = [...section.querySelectorAll(".lane")].map(
      (lane) => new Lane(lane, module, onPick),
    );
    this.#speed = section.querySelector("[name=speed]");
    this.#buttons = wireButtons(section, {
      run: () => (this.#isRunning ? this.#pause() : this.#start((isLive) => this.#play(isLive))),
      step: () => this.#step(),
      finish: () => this.#start((isLive) => this.#finish(isLive)),
      rewind: () => this.enter(this.#settings),
    });
  }

  enter(settings) {
    this.#settings = settings;
    for (const lane of this.#lanes) lane.reset(settings);
    this.#pause();
  }

  leave() {
    this.#pause();
  }

  /** The path that has got farthest. */
  picture() {
    const [path] = this.#lanes.map((lane) => lane.path).sort((a, b) => b.length - a.length);
    return { path };
  }

  get #isDone() {
    return this.#lanes.every((lane) => lane.isDone);
  }

  #pause() {
    this.#isRunning = false;
    this.#pauses++;
    for (const lane of this.#lanes) lane.stop();
    this.#show();
  }

  /** Gives a test that holds until the next pause, for work that has to wait. */
  #untilPause() {
    const pauses = this.#pauses;
    return () => this.#pauses === pauses;
  }

  async #start(work) {
    this.#pause();
    const isLive = this.#untilPause();
    this.#isRunning = true;
    this.#show();
    await work(isLive);
    if (isLive()) this.#pause();
  }

  // Steps wait in line, so that none is lost while a reel loads.
  #step() {
    if (this.#isRunning) this.#pause();
    const isLive = this.#untilPause();
    this.#lastStep = this.#lastStep.then(() => this.#advance(1, isLive));
  }

  async #advance(count, isLive) {
    if (!isLive()) return;
    await Promise.all(this.#lanes.map((lane) => lane.load()));
    if (!isLive()) return;
    for (const lane of this.#lanes) lane.advance(count);
    this.#show();
  }

  async #play(isLive) {
    let due = 1;
    for (let last = await nextFrame(); isLive() && !this.#isDone;) {
      if (due >= 1) await this.#advance(Math.floor(due), isLive);
      const now = await nextFrame();
      due = (due % 1) + (Math.min(now - last, LONGEST_FRAME_MS) / 1000) * this.#speed.value;
      last = now;
    }
  }

  async #finish(isLive) {
    for (const lane of this.#lanes) lane.finish();
    while (isLive() && !this.#isDone) {
      this.#show();
      await new Promise((resolve) => setTimeout(resolve, LONGEST_FRAME_MS));
    }
  }

  #show() {
    for (const lane of this.#lanes) lane.show(this.#isRunning);
    this.#buttons.run.textContent = this.#isRunning ? "Pause" : "Play";
    for (const name of ["run", "step", "finish"]) enable(this.#buttons[name], !this.#isDone);
  }
}
