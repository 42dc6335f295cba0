// A state's `show` or its variables, drawn large.
"use strict";

/** Sentences stay text. A picture made of single letters, numbers and signs is drawn as coloured tiles. */
const TILED = puzzle.states.every(({ show }) => show !== undefined && !/(\p{Ll})(?!\1)\p{Ll}{2}|[^ -~\n]/u.test(show));
const SPACED = puzzle.states.some(({ show }) => show?.includes(" "));

/** The least and greatest value of each gauge. */
const GAUGE_RANGES = (puzzle.states[0].gauges ?? []).map((_, gauge) => {
  const values = puzzle.states.map(({ gauges }) => gauges?.[gauge][1] ?? 0);
  return { low: Math.min(0, ...values), high: Math.max(1, ...values) };
});

/** @param {State} state @param {State} before */
function drawPicture(state, before) {
  const root = byId("picture");
  const text = state.show ?? state.variables;
  root.hidden = text === undefined;
  if (text === undefined) return;
  root.classList.toggle("aside", puzzle.entities.length > 0);
  root.setAttribute("role", "img");
  root.setAttribute("aria-label", text);
  if (state.gauges?.length) root.replaceChildren(...drawGauges(state.gauges, before.gauges ?? state.gauges));
  else root.replaceChildren(TILED ? drawTiles(text) : drawText(text, before.show ?? before.variables ?? text));
}

/** Says what to aim for, by the state in which a best solution ends. */
function drawAim() {
  if (!puzzle.states[0].way) return;
  let end = puzzle.states[0];
  for (let move = bestMove(end); move; move = bestMove(end)) end = puzzle.states[move[2]];
  const goals = puzzle.states.filter(({ goal }) => goal);
  const bank = puzzle.banks.find((_, at) => puzzle.states.every(({ present, goal = false, unsafe }) =>
    unsafe || goal === present?.every((counts) => counts[at] === heads(counts))));
  const drawn = [goals.length > 1 ? "Reach a goal, such as" : "Reach", element("pre", "", stateLines(end).join("\n"))];
  byId("aim").replaceChildren(icon("🏁"), ...(bank ? [`Get everyone across to “${bank}”`] : drawn));
}

/** @param {[string, number][]} gauges @param {[string, number][]} before */
function drawGauges(gauges, before) {
  const tallest = Math.max(...GAUGE_RANGES.map(({ low, high }) => high - low));
  return gauges.map(([name, value], gauge) => {
    const { low, high } = GAUGE_RANGES[gauge];
    const height = (/** @type {number} */ amount) => `${(100 * (amount - low)) / (high - low)}%`;
    const level = element("div", "level");
    level.style.height = height(value);
    animate(level, [{ height: height(before[gauge][1]), easing: "ease-out" }, { height: height(value) }], 450);
    const glass = element("div", "glass", level, element("b", "", String(value)));
    glass.style.height = `${Math.max(2.5, (11 * (high - low)) / tallest)}rem`;
    return element("div", "gauge", glass, name);
  });
}

/** @param {string} text @param {string} before */
function drawText(text, before) {
  const pieces = (/** @type {string} */ line) => line.match(/[\p{L}\p{N}]+|\s+|[^\p{L}\p{N}\s]+/gu) ?? [];
  const old = before.trimEnd().split("\n").map(pieces);
  const lines = text.split("\n").map((line, row) => pieces(line).map((piece, at) => {
    // An emoji would push the columns of several lines askew.
    const emoji = old.length === 1 ? emojiFor(piece) : undefined;
    const word = emoji ? element("span", "word", piece, icon(emoji)) : piece;
    return piece === old[row]?.[at] || !piece.trim() ? word : element("mark", "", word);
  }));
  return element("pre", "", ...lines.flatMap((line) => [...line, "\n"]));
}

/** Each letter or number keeps one colour; signs have none. @param {string} sign */
function tileHue(sign) {
  return /\w/.test(sign) ? ((parseInt(sign, /\d/.test(sign) ? 10 : 36) || 0) * 137 + 70) % 360 : undefined;
}

/** @param {string} text */
function drawTiles(text) {
  const rows = text.split("\n");
  const board = element("div", "board");
  const columns = Math.max(1, ...rows.map((row) => row.length));
  board.style.setProperty("--columns", String(columns));
  board.style.setProperty("--rows", String(rows.length));
  board.style.setProperty("--narrow", SPACED ? "0.62" : "1");
  rows.forEach((line, row) => {
    for (const { 0: sign, index } of line.matchAll(SPACED ? /\d+|\S/g : /\S/g)) {
      const tile = element("span", "tile", sign === "." ? "·" : sign);
      tile.style.gridArea = `${row + 1} / ${index + 1} / span 1 / span ${sign.length}`;
      const hue = tileHue(sign);
      if (hue !== undefined) {
        tile.classList.add("piece");
        tile.style.setProperty("--hue", String(hue));
        // Neighbours with one capital letter are one piece.
        const sides = { up: rows[row - 1]?.[index], down: rows[row + 1]?.[index], left: line[index - 1], right: line[index + 1] };
        for (const [side, neighbour] of Object.entries(sides)) tile.classList.toggle(side, neighbour === sign && /[A-Z]/.test(sign));
      }
      board.append(tile);
    }
  });
  return board;
}
