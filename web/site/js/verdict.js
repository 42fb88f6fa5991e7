// The box that says how things stand. Only the library's own answers are ever shown as
// "found" or "impossible"; whatever is cut short is "undecided".

const TITLES = {
  found: "Found",
  impossible: "Proved impossible",
  undecided: "Undecided",
  refused: "Nothing to solve",
  failed: "Something went wrong",
  searching: "Searching…",
};

export const STOPPED = { outcome: "undecided", message: "stopped before the answer was known" };

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The library's messages have no capital and no full stop. */
export const sentence = (text) => text && `${text[0].toUpperCase()}${text.slice(1)}.`;

export function describeTour(board, path) {
  const kind = board.isClosedTour(path) ? "a closed" : "an open";
  const ends = `from ${board.nameOf(path[0])} to ${board.nameOf(path.at(-1))}`;
  return `${kind} tour of ${counted(path.length, "square")}, ${ends}`;
}

export function showVerdict(element, { outcome, title = TITLES[outcome], message = "" }) {
  // A screen reader repeats whatever is written, even if it is the same.
  if (element.textContent === `${title} ${sentence(message)}`) return;
  const heading = document.createElement("strong");
  heading.textContent = title;
  element.dataset.outcome = outcome;
  element.replaceChildren(heading, " ", sentence(message));
}
