// Where the player is, how they got there, and what they have found.
"use strict";

class Game {
  /** The moves from the start. @type {Move[]} */
  path = [];
  /** The state that the path starts from: the start, unless the player chose a card out of its reach. */
  origin = 0;
  /** @type {Set<number>} */
  found = new Set([0]);
  /** @type {Set<Move>} */
  made = new Set();
  /** For undo. @type {{origin: number, path: Move[]}[]} */
  past = [];

  get node() {
    return this.path.at(-1)?.[2] ?? this.origin;
  }

  get state() {
    return puzzle.states[this.node];
  }

  get cost() {
    return this.path.reduce((sum, move) => sum + move[3], 0);
  }

  /** @param {Move} move */
  discover(move) {
    this.made.add(move);
    this.found.add(move[2]);
  }

  /** @param {Move} move */
  play(move) {
    this.discover(move);
    this.follow(this.origin, [...this.path, move]);
  }

  /** @param {number} origin @param {Move[]} path */
  follow(origin, path) {
    this.past.push({ origin: this.origin, path: this.path });
    this.found.add(origin);
    Object.assign(this, { origin, path });
  }

  undo() {
    Object.assign(this, this.past.pop());
  }

  /** Goes by the fewest moves that the player has made, or failing that by any. @param {number} node */
  goTo(node) {
    const path = pathTo(node, (move) => this.made.has(move)) ?? pathTo(node, () => true);
    path?.forEach((move) => this.discover(move));
    this.follow(path ? 0 : node, path ?? []);
  }
}

/** @param {number} target @param {(move: Move) => boolean} usable @returns {Move[] | undefined} */
function pathTo(target, usable) {
  /** @type {Map<number, {from: number, move: Move} | undefined>} */
  const arrivals = new Map([[0, undefined]]);
  for (const from of arrivals.keys()) {
    for (const move of puzzle.states[from].moves) {
      if (usable(move) && !arrivals.has(move[2])) arrivals.set(move[2], { from, move });
    }
  }
  if (!arrivals.has(target)) return undefined;
  const path = [];
  for (let step = arrivals.get(target); step; step = arrivals.get(step.from)) path.push(step.move);
  return path.reverse();
}
