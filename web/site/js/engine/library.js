// The C library as an object; ../../../glue.c is the other half.
//
// Each question names its board by `fields`, the texts that also make up the page's address, and
// gets an answer: { outcome, message, path, culprits }.

// In the order of the enums in knight.h.
const OUTCOMES = ["found", "impossible", "refused", "undecided", "failed"];
const METHODS = ["auto", "backtrack", "warnsdorff"];
export const CLOSURES = ["any", "closed", "open"];

const WASI_SUCCESS = 0;
const WASI_UNSUPPORTED = 52;

export const answerOf = (outcome, message) => ({ outcome, message, path: [], culprits: [] });

export class Library {
  #exports;
  #parts;
  #onEvent;
  #decoder = new TextDecoder();

  /** Takes a compiled knight.wasm. */
  static async start(module) {
    const library = new Library();
    const instance = await WebAssembly.instantiate(module, library.#imports());
    library.#exports = instance.exports;
    instance.exports._initialize();
    return library;
  }

  /** Adds to the answer the parts that page_describe gives. */
  describe({ fields }) {
    return this.#ask(fields, [["describe"]]);
  }

  /** A tour that begins with the cells in `played`. */
  tour({ fields, closure, seed = 0, played = [] }) {
    const pins = played.map((cell, index) => ["pin", cell, index + 1]);
    return this.#ask(fields, [...pins, ["tour", CLOSURES.indexOf(closure), seed]]);
  }

  route({ fields }) {
    return this.#ask(fields, [["route"]]);
  }

  /** Runs a textbook method for as long as `onEvent(kind, cell, step, onward)` returns true. */
  trace({ fields, closure, method }, onEvent) {
    this.#onEvent = onEvent;
    return this.#ask(fields, [["trace", CLOSURES.indexOf(closure), METHODS.indexOf(method)]]);
  }

  /** Adds `svg` to the answer. */
  draw({ fields, path = [], culprits = [], caption = "" }) {
    const cells = Uint32Array.from([...path, ...culprits]);
    return this.#ask(fields, [["draw", cells, path.length, culprits.length, caption]]);
  }

  // Sets the board up, then makes the calls until one fails.
  #ask({ size, wrap, piece, holes, start, finish }, calls) {
    const marks = Object.entries({ hole: holes, start: [start], finish: [finish] }).flatMap(
      ([role, names]) => names.filter(Boolean).map((name) => ["mark", role, name]),
    );
    this.#parts = answerOf("found", "");
    for (const call of [["open", size, wrap, piece], ...marks, ...calls]) {
      this.#parts.outcome = OUTCOMES[this.#call(...call)];
      if (this.#parts.outcome !== "found") break;
    }
    return this.#parts;
  }

  // Strings and typed arrays are copied in, for the length of the call.
  #call(name, ...values) {
    const copies = [];
    const pass = (value) => {
      if (typeof value === "number") return value;
      const bytes = typeof value === "string" ? encode(value) : new Uint8Array(value.buffer);
      const address = this.#exports.malloc(bytes.length);
      this.#bytes(address).set(bytes);
      copies.push(address);
      return address;
    };
    const status = this.#exports[name](...values.map(pass));
    for (const address of copies) this.#exports.free(address);
    return status;
  }

  // A view lasts only until the memory next grows.
  #bytes(address, size) {
    return new Uint8Array(this.#exports.memory.buffer, address >>> 0, size);
  }

  #string(address) {
    const bytes = this.#bytes(address);
    return this.#decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  #imports() {
    // A picture comes in pieces, which may part in the middle of a character.
    const pieces = new TextDecoder();
    const page = {
      giveNumber: (part, number) => (this.#parts[this.#string(part)] ??= []).push(number),
      giveText: (part, address, size) => {
        const name = this.#string(part);
        const text = pieces.decode(this.#bytes(address, size), { stream: name === "svg" });
        this.#parts[name] = (this.#parts[name] ?? "") + text;
      },
      giveEvent: (kind, cell, step, onward) => this.#onEvent(kind, cell, step, onward),
    };
    return { page, wasi_snapshot_preview1: systemCalls(() => this.#exports.memory) };
  }
}

// A NUL would end the text early, and so hide what follows it from the library's checks.
const encode = (text) => new TextEncoder().encode(`${text.replaceAll("\0", "?")}\0`);

// All the operating system that the library needs: a clock, and an empty environment.
function systemCalls(memory) {
  const view = () => new DataView(memory().buffer);
  const calls = {
    clock_time_get(_clock, _precision, result) {
      view().setBigUint64(result, BigInt(Math.round(performance.now() * 1e6)), true);
      return WASI_SUCCESS;
    },
    environ_sizes_get(count, size) {
      view().setUint32(count, 0, true);
      view().setUint32(size, 0, true);
      return WASI_SUCCESS;
    },
    environ_get: () => WASI_SUCCESS,
  };
  return new Proxy(calls, { get: (_, name) => calls[name] ?? (() => WASI_UNSUPPORTED) });
}
