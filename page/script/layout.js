// Where the cards go: ring by ring, each card near those that lead to it.
"use strict";

/** @typedef {{x: number, y: number}} Point */

/** Unreachable states have rings of their own, which follow the others. */
const FIRST_UNREACHABLE_RING = 2 + Math.max(...puzzle.states.map((state) => (state.unreachable ? 0 : state.ring)));

/**
 * @param {Iterable<number>} nodes @param {Point} pitch from one card to the next
 * @param {boolean} downward the rings are rows, rather than columns
 */
function layOut(nodes, pitch, downward) {
  /** @type {number[][]} */
  const rings = [];
  for (const node of nodes) {
    const { ring, unreachable } = puzzle.states[node];
    (rings[ring + (unreachable ? FIRST_UNREACHABLE_RING : 0)] ??= []).push(node);
  }
  /** @type {Map<number, Point>} */
  const places = new Map();
  /** @type {Map<number, {sum: number, count: number}>} */
  const pulls = new Map();
  const pull = (/** @type {number} */ node) => (pulls.get(node)?.sum ?? 0) / (pulls.get(node)?.count ?? 1);
  const widest = Math.max(...rings.flatMap((ring) => ring.length));
  // Wide rings stand further apart, or a large map would be a thin stripe.
  const [along, across] = downward ? [pitch.y, pitch.x] : [pitch.x, pitch.y];
  const step = Math.max(along, (widest * across * (downward ? 1 : 3)) / (rings.length + 1));
  rings.forEach((ring, depth) => {
    ring.sort((a, b) => pull(a) - pull(b) || a - b);
    ring.forEach((node, index) => {
      const side = (index - (ring.length - 1) / 2) * across;
      places.set(node, downward ? { x: side, y: depth * step } : { x: depth * step, y: side });
      for (const [, , to] of puzzle.states[node].moves) {
        const { sum, count } = pulls.get(to) ?? { sum: 0, count: 0 };
        pulls.set(to, { sum: sum + side, count: count + 1 });
      }
    });
  });
  return places;
}
