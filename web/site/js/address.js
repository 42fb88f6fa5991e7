// The part of the address after "#", which holds the board and the question about it.
// The board's fields stay text: it is the library that reads and judges them.
import { CLOSURES } from "./engine/library.js";

const MODES = ["tour", "route", "compare", "play"];
const LARGEST_SEED = 2 ** 32 - 1;
const LONGEST_QUOTE = 60;

const DEFAULTS = {
  size: "8x8",
  wrap: "none",
  piece: "1,2",
  holes: "",
  start: "",
  finish: "",
  mode: "tour",
  closure: "any",
  seed: "0",
};

/** Throws a RangeError that says what is wrong. */
export function readAddress(hash) {
  const given = new URLSearchParams(hash.replace(/^#/, ""));
  for (const key of given.keys()) {
    demandOneOf(Object.keys(DEFAULTS), key, "setting");
    if (given.getAll(key).length > 1) throw new RangeError(`${quoted(key)} is given twice`);
  }
  const { mode, closure, seed, holes, ...fields } = { ...DEFAULTS, ...Object.fromEntries(given) };
  demandOneOf(MODES, mode, "mode");
  demandOneOf(CLOSURES, closure, "closure");
  if (!/^\d+$/.test(seed) || Number(seed) > LARGEST_SEED)
    throw new RangeError(`${quoted(seed)} is no seed: write a number from 0 to ${LARGEST_SEED}`);
  return { fields: { ...fields, holes: holes.split(" ") }, mode, closure, seed: Number(seed) };
}

/** Leaves the defaults out, all but the size. No value here needs escaping. */
export function writeAddress({ board: { fields }, mode, closure, seed }) {
  const values = { ...fields, holes: fields.holes.join("+"), mode, closure, seed: String(seed) };
  const keys = Object.keys(DEFAULTS).filter(
    (key) => key === "size" || values[key] !== DEFAULTS[key],
  );
  return `#${keys.map((key) => `${key}=${values[key]}`).join("&")}`;
}

const quoted = (text) => `'${text.slice(0, LONGEST_QUOTE)}'`;

function demandOneOf(choices, text, what) {
  if (choices.includes(text)) return;
  throw new RangeError(`${quoted(text)} is no ${what}: choose from ${choices.join(", ")}`);
}
