// Where a textbook search stands after some number of events. It is plain data, so that it can
// pass between threads, and its size does not depend on how long the search has run.

// The values of knight_event_kind.
const MOVE = 1;
const TAKE_BACK = 2;

/** An event is its kind, cell, step and packed onward counts. */
export const NUMBERS_PER_EVENT = 4;

export const firstPosition = () => ({
  events: 0,
  moves: 0,
  takeBacks: 0,
  stack: [],
  depth: 0,
  onward: 0,
  givenUp: undefined,
});

export function applyEvent(position, kind, cell, step, onward) {
  position.events++;
  if (kind === MOVE) position.moves++;
  if (kind === TAKE_BACK) position.takeBacks++;
  position.stack[step - 1] = cell;
  position.depth = kind === TAKE_BACK ? step - 1 : step;
  position.givenUp = kind === TAKE_BACK ? cell : undefined;
  position.onward = onward;
}

export const pathOf = (position) => position.stack.slice(0, position.depth);

/** The number of squares to go on to after this move, or -1 if the move is barred. */
export const onwardCount = (position, move) => ((position.onward >>> (4 * move)) & 15) - 1;
