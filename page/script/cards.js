// The cards of the map, drawn on a canvas.
"use strict";

const CARD_FONT = `15px ${puzzle.entities.length > 0 ? "system-ui, sans-serif" : "ui-monospace, monospace"}`;
const CARD_LINE = puzzle.entities.length > 0 ? 22 : 16;
const CARD_PADDING = 8;
const MOST_CARD_WIDTH = 420;
const WATER = 9;

/** @typedef {ReturnType<typeof cardShape>} Shape */
/** @typedef {ReturnType<typeof palette>} Colours */

/** A state as lines of text: one for each bank, and then the picture. @param {State} state */
function stateLines(state) {
  const { present = [] } = state;
  const banks = puzzle.banks.flatMap((name, bank) => {
    const marks = marksOf(present.map((at) => at[bank]));
    return marks.length > 0 ? `${name}: ${marks.join(" ")}` : [];
  });
  return [...banks, ...pictureLines(state)];
}

/** @param {State} state */
function pictureLines(state) {
  return (state.show ?? state.variables)?.trimEnd().split("\n") ?? [];
}

/**
 * One shape for all cards. Each entity and boat has a seat of its own on every bank. The banks lie as they do in
 * the drawn river, which also keeps a card short in the direction that the map grows.
 * @param {CanvasRenderingContext2D} pen @param {boolean} downward
 */
function cardShape(pen, downward) {
  pen.font = CARD_FONT;
  const widest = (/** @type {string[]} */ texts) => Math.max(0, ...texts.map((text) => pen.measureText(text).width));
  const marks = marksOf(puzzle.entities.map(({ count }) => count));
  const seats = marks.length + puzzle.boats.length;
  const lanes = Math.ceil(seats / Math.max(5, Math.sqrt(2 * seats)));
  const length = Math.ceil(seats / Math.max(1, lanes));
  const seat = Math.max(20, widest(marks)) + 4;
  const bank = { x: (downward ? length : lanes) * seat + WATER, y: (downward ? lanes : length) * CARD_LINE + WATER };
  const banks = seats === 0 ? { x: 0, y: 0 } : {
    x: bank.x * (downward ? 1 : puzzle.banks.length) - WATER,
    y: bank.y * (downward ? puzzle.banks.length : 1) - WATER,
  };
  // A sample is enough, as a wider line is squeezed to fit.
  const stride = Math.ceil(puzzle.states.length / 40);
  const pictures = puzzle.states.filter((_, node) => node % stride === 0).map(pictureLines);
  const width = Math.max(30, banks.x, Math.min(widest(pictures.flat()), MOST_CARD_WIDTH)) + 2 * CARD_PADDING;
  const height = banks.y + Math.max(...pictures.map((lines) => lines.length)) * CARD_LINE + 2 * CARD_PADDING;
  return { width, height, downward, length, seat, bank, banks };
}

/** @param {CanvasRenderingContext2D} pen @param {State} state @param {Shape} shape @param {Colours} colours */
function drawBanks(pen, { present = [], boats = [] }, { height, downward, length, seat, bank, banks }, colours) {
  pen.textAlign = "center";
  puzzle.banks.forEach((_, at) => {
    const left = -banks.x / 2 + (downward ? 0 : at * bank.x);
    const top = -height / 2 + CARD_PADDING + (downward ? at * bank.y : 0);
    pen.fillStyle = colours.water;
    if (at > 0 && downward) pen.fillRect(left, top - WATER + 2, banks.x, WATER - 4);
    if (at > 0 && !downward) pen.fillRect(left - WATER + 2, top, WATER - 4, banks.y);
    pen.fillStyle = colours.ink;
    const marks = [
      ...present.map((counts, who) => markOf(who, counts[at])),
      ...boats.map((moored, boat) => (moored === at ? boatFace(boat) : "")),
    ];
    marks.forEach((mark, index) => {
      const [along, lane] = [index % length + 0.5, Math.floor(index / length) + 0.5];
      pen.fillText(mark, left + (downward ? along : lane) * seat, top + (downward ? lane : along) * CARD_LINE + 1);
    });
  });
}

/** The colours of the style sheet, which follow dark mode. */
function palette() {
  const style = getComputedStyle(document.documentElement);
  const [ink, faint, card, line, accent, good, bad, gold, water] =
    ["ink", "faint", "card", "line", "accent", "good", "bad", "gold", "water"].map((name) => style.getPropertyValue(`--${name}`));
  return { ink, faint, card, line, accent, good, bad, gold, water };
}

/**
 * Draws a card with its centre at the origin.
 * @param {CanvasRenderingContext2D} pen @param {number} node @param {Shape} shape
 * @param {Colours} colours @param {{here: boolean, lit: boolean}} look
 */
function drawCard(pen, node, shape, colours, { here, lit }) {
  const { width, height } = shape;
  const state = puzzle.states[node];
  pen.beginPath();
  pen.roundRect(-width / 2, -height / 2, width, height, 10);
  pen.fillStyle = colours.card;
  pen.fill();
  pen.strokeStyle = cardColour(node, colours, { here, lit });
  pen.lineWidth = here || lit || state.goal ? 4 : 1.5;
  pen.setLineDash(state.unsafe || state.unreachable || state.cut ? [6, 4] : []);
  pen.stroke();
  pen.setLineDash([]);

  pen.font = CARD_FONT;
  if (state.present) drawBanks(pen, state, shape, colours);
  pen.textAlign = "left";
  pen.fillStyle = colours.ink;
  pictureLines(state).forEach((line, row) => {
    const top = -height / 2 + CARD_PADDING + shape.banks.y + row * CARD_LINE;
    pen.fillText(line, CARD_PADDING - width / 2, top + CARD_LINE / 2 + 1, width - 2 * CARD_PADDING);
  });

  const tags = [node === 0 && "start", state.goal && "★ goal", state.unsafe && "✕ unsafe", here && "you"];
  pen.font = "bold 13px system-ui, sans-serif";
  pen.fillStyle = here || state.goal || state.unsafe ? pen.strokeStyle : colours.faint;
  pen.fillText(tags.filter(Boolean).join(" · "), 2 - width / 2, -height / 2 - 11);
}

/** @param {number} node @param {Colours} colours @param {{here: boolean, lit: boolean}} look */
function cardColour(node, colours, { here, lit }) {
  const { goal, unsafe } = puzzle.states[node];
  if (goal) return colours.good;
  if (unsafe) return colours.bad;
  if (here) return colours.accent;
  return lit ? colours.gold : colours.faint;
}
