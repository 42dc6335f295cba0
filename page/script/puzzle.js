// The puzzle as river wrote it down: a graph, with words and pictures. There are no rules here.
"use strict";

/**
 * @typedef {[crossing: number, label: number, to: number, cost: number, best: number]} Move
 *   `crossing` is an index in `crossings`, or -1; `label` and `reason` are indexes in `texts`.
 * @typedef {[crossing: number, label: number, reason: number]} Refusal
 * @typedef {{boat: number, to: number, load: number[]}} Crossing `load` counts each entity aboard.
 *
 * @typedef {object} State
 * @property {number} ring
 * @property {Move[]} moves
 * @property {Refusal[]} refused
 * @property {[first: number, moves: number, cost: number]} [way] the best way on to a goal
 * @property {boolean} [goal]
 * @property {boolean} [cut] some of its moves are left out
 * @property {boolean} [unreachable]
 * @property {string} [unsafe] the rule that it breaks
 * @property {number[][]} [present] for each entity, how many are on each bank
 * @property {number[]} [boats] the bank of each
 * @property {string} [show]
 * @property {string} [variables]
 * @property {[name: string, value: number][]} [gauges]
 *
 * @typedef {object} Puzzle
 * @property {string} title
 * @property {string} noun "crossing" or "move"
 * @property {boolean} hasGoal
 * @property {boolean} whole every reachable state is here
 * @property {boolean} costs some move does not cost 1
 * @property {string[]} banks
 * @property {{name: string, singular: string, count: number}[]} entities
 * @property {{name: string, most: number}[]} boats
 * @property {{boat: number, from: number, to: number}[]} routes
 * @property {Crossing[]} crossings
 * @property {string[]} texts
 * @property {State[]} states the first is the start
 */

/** @type {Puzzle} */
const puzzle = JSON.parse(document.getElementById("puzzle")?.textContent ?? "");

/** What is best on a cut map may not be best in the puzzle. */
const CAVEAT = puzzle.whole ? "" : " on this map";

/** @param {number} count @param {string} noun */
function quantity(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** "5 crossings, costing 15" @param {number} moves @param {number} cost */
function effort(moves, cost) {
  return quantity(moves, puzzle.noun) + (puzzle.costs ? `, costing ${cost.toLocaleString("en")}` : "");
}

/** @param {Move} move */
function labelOf([, label]) {
  return puzzle.texts[label].replace(" -> ", " → ");
}

/** @param {State} state @returns {Move | undefined} */
function bestMove(state) {
  return state.way && state.moves[state.way[0]];
}

/** @param {number[]} load */
function heads(load) {
  return load.reduce((sum, count) => sum + count, 0);
}
