// The cards of the map, drawn on a canvas.
"use strict";

const CARD_FONT = `15px ${puzzle.entities.length > 0 ? "system-ui, sans-serif" : "ui-monospace, monospace"}`;
const CARD_LINE = puzzle.entities.length > 0 ? 24 : 16;
const CARD_PADDING = 8;
const MOST_CARD_WIDTH = 420;

/** A line for each bank, and then the picture. @param {State} state */
function cardLines(state) {
  const { present, boats = [] } = state;
  const banks = puzzle.banks.flatMap((_, bank) => {
    const moored = boats.flatMap((at, boat) => (at === bank ? boatFace(boat) : []));
    return present ? [...marksOf(present.map((at) => at[bank])), ...moored].join(" ") : [];
  });
  return [...banks, ...((state.show ?? state.variables)?.trimEnd().split("\n") ?? [])];
}

/** One size for all, from a sample; a wider line is squeezed to fit. @param {CanvasRenderingContext2D} pen */
function cardSize(pen) {
  pen.font = CARD_FONT;
  const stride = Math.ceil(puzzle.states.length / 40);
  const sample = puzzle.states.filter((_, node) => node % stride === 0).map(cardLines);
  const width = Math.max(30, ...sample.flat().map((line) => pen.measureText(line).width));
  const lines = Math.max(1, ...sample.map((card) => card.length));
  return { width: Math.min(width, MOST_CARD_WIDTH) + 2 * CARD_PADDING, height: lines * CARD_LINE + 2 * CARD_PADDING };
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
 * @param {CanvasRenderingContext2D} pen @param {number} node @param {{width: number, height: number}} size
 * @param {ReturnType<typeof palette>} colours @param {{here: boolean, lit: boolean}} look
 */
function drawCard(pen, node, { width, height }, colours, { here, lit }) {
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
  pen.textAlign = state.present ? "center" : "left";
  cardLines(state).forEach((line, row) => {
    const top = -height / 2 + CARD_PADDING + row * CARD_LINE;
    if (state.present && row > 0 && row < puzzle.banks.length) {
      pen.fillStyle = colours.water;
      pen.fillRect(-width / 2 + 4, top - 2, width - 8, 3);
    }
    pen.fillStyle = colours.ink;
    pen.fillText(line, state.present ? 0 : CARD_PADDING - width / 2, top + CARD_LINE / 2 + 1, width - 2 * CARD_PADDING);
  });

  const tags = [node === 0 && "start", state.goal && "★ goal", state.unsafe && "✕ unsafe", here && "you"];
  pen.font = "bold 13px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.fillStyle = here || state.goal || state.unsafe ? pen.strokeStyle : colours.faint;
  pen.fillText(tags.filter(Boolean).join(" · "), 0, -height / 2 - 11);
}

/** @param {number} node @param {ReturnType<typeof palette>} colours @param {{here: boolean, lit: boolean}} look */
function cardColour(node, colours, { here, lit }) {
  const { goal, unsafe } = puzzle.states[node];
  if (goal) return colours.good;
  if (unsafe) return colours.bad;
  if (here) return colours.accent;
  return lit ? colours.gold : colours.faint;
}
