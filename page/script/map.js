// The map under the puzzle: the states and moves that are to be seen, on a canvas.
"use strict";

/** Below this scale a card cannot be read, and is a dot. */
const SMALLEST_CARD = 0.3;
/** With more lines than this in sight, only the best and those from the player's card have labels. */
const MOST_LABELS = 40;
/** With more than this, only best moves, and one move into each state, have lines. */
const MOST_LINES = 3000;

/**
 * @typedef {{nodes: Iterable<number>, shows: (move: Move, from: number) => boolean, best?: boolean, lit?: number}} Sight
 *   What to draw. `best` marks the best solutions, and `lit` is a ring to mark.
 * @typedef {{from: number, move: Move, both: boolean, best: boolean}} MapLine
 */

class MapView {
  canvas = /** @type {HTMLCanvasElement} */ (byId("map"));
  pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  card = cardShape(this.pen, false);
  /** @type {Sight} */
  sight = { nodes: [0], shows: () => false };
  /** @type {Map<number, Point>} */
  places = new Map();
  /** @type {MapLine[]} */
  lines = [];
  here = 0;
  /** The card that the arrow keys have picked. */
  picked = 0;
  frame = 0;

  /** @param {(node: number) => void} chosen */
  constructor(chosen) {
    this.chosen = chosen;
    this.camera = new Camera(this.canvas, () => this.redraw(), (at) => this.tap(at));
    this.canvas.addEventListener("keydown", (event) => this.press(event));
    for (const change of ["focus", "blur"]) this.canvas.addEventListener(change, () => this.redraw());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
    new ResizeObserver(() => this.show(this.sight, this.here)).observe(this.canvas);
  }

  /** From one card to the next. */
  get pitch() {
    const { width, height, downward } = this.card;
    return { x: width + (downward ? 40 : 64), y: Math.max(height + (downward ? 56 : 40), downward ? 0 : 120) };
  }

  /** @param {number} node */
  place(node) {
    return this.places.get(node) ?? { x: 0, y: 0 };
  }

  /** @param {Sight} sight @param {number} here */
  show(sight, here) {
    const kept = sight === this.sight && here !== this.here;
    Object.assign(this, { sight, here, picked: here });
    const downward = matchMedia("(max-width: 40rem)").matches;
    if (downward !== this.card.downward) this.card = cardShape(this.pen, downward);
    this.places = layOut(sight.nodes, this.pitch, downward);
    this.lines = linesOf(sight, this.places);
    if (kept) return this.camera.look(this.inSight(here) ? this.camera : this.place(here));
    this.fit();
    const exploring = !sight.best && sight.lit === undefined;
    if (exploring && this.camera.scale < 0.55) this.camera.look(this.place(here), 0.7);
  }

  fit() {
    this.camera.fit([...this.places.values()], this.pitch);
  }

  /** @param {number} node @param {number} margin */
  inSight(node, margin = 0) {
    const { x, y } = this.place(node);
    const { scale } = this.camera;
    return Math.abs(x - this.camera.x) - margin < this.canvas.clientWidth / 2 / scale &&
      Math.abs(y - this.camera.y) - margin < this.canvas.clientHeight / 2 / scale;
  }

  /** @param {(place: Point) => number} measure @returns {number | undefined} the card that measures least */
  nearest(measure) {
    let [best, least] = [/** @type {number | undefined} */ (undefined), Infinity];
    for (const [node, place] of this.places) {
      if (measure(place) < least) [best, least] = [node, measure(place)];
    }
    return best;
  }

  /** @param {Point} at */
  tap(at) {
    const reach = 8 / this.camera.scale;
    const node = this.nearest((place) =>
      Math.abs(place.x - at.x) < this.card.width / 2 + reach && Math.abs(place.y - at.y) < this.card.height / 2 + reach
        ? distance(place, at) : Infinity);
    if (node !== undefined) this.chosen(node);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const zoom = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[event.key];
    if (way) this.pickToward(way[0], way[1]);
    else if (zoom) this.camera.zoom(zoom, this.place(this.picked));
    else if (event.key === "Enter" || event.key === " ") this.chosen(this.picked);
    else return;
    event.preventDefault();
  }

  /** @param {number} right @param {number} down */
  pickToward(right, down) {
    const from = this.place(this.picked);
    this.picked = this.nearest(({ x, y }) => {
      const ahead = (x - from.x) * right + (y - from.y) * down;
      return ahead > 0 ? ahead + 2 * Math.abs((x - from.x) * down + (y - from.y) * right) : Infinity;
    }) ?? this.picked;
    byId("caption").textContent = `Enter goes to: ${stateLines(puzzle.states[this.picked]).join(" | ")}`;
    this.camera.look(this.inSight(this.picked, -this.card.width / 2) ? this.camera : this.place(this.picked));
  }

  redraw() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  draw() {
    const { canvas, pen, camera, card } = this;
    const colours = palette();
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    pen.translate(canvas.width / 2, canvas.height / 2);
    pen.scale(camera.scale * devicePixelRatio, camera.scale * devicePixelRatio);
    pen.translate(-camera.x, -camera.y);
    pen.textBaseline = "middle";

    const cards = camera.scale >= SMALLEST_CARD;
    const seen = new Set([...this.places.keys()].filter((node) => this.inSight(node, card.width + card.height)));
    const lines = this.lines.filter(({ from, move }) => seen.has(from) || seen.has(move[2]));
    for (const line of lines) {
      pen.globalAlpha = this.isFaint(line) ? 0.25 : 1;
      this.drawLine(line, colours, cards);
    }
    pen.globalAlpha = 1;
    const plain = lines.filter((line) => !this.isFaint(line));
    for (const line of cards ? plain : []) {
      if (plain.length <= MOST_LABELS || line.best || line.from === this.here) this.drawLabel(line, colours);
    }
    const dot = (seen.size > 300 ? 1 : 4) / camera.scale;
    for (const node of seen) {
      const { x, y } = this.place(node);
      const look = { here: node === this.here, lit: puzzle.states[node].ring === this.sight.lit };
      if (cards) {
        pen.translate(x, y);
        drawCard(pen, node, card, colours, look);
        pen.translate(-x, -y);
      } else {
        const radius = look.here ? 6 / camera.scale : dot * (puzzle.states[node].goal ? 1.6 : 1);
        pen.fillStyle = cardColour(node, colours, look);
        pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      }
    }
    if (canvas.matches(":focus-visible")) {
      const { x, y } = this.place(this.picked);
      const gap = 6 / camera.scale;
      pen.strokeStyle = colours.ink;
      pen.lineWidth = 2 / camera.scale;
      pen.strokeRect(x - card.width / 2 - gap, y - card.height / 2 - gap, card.width + 2 * gap, card.height + 2 * gap);
    }
  }

  /** A move that falls back several rings would clutter the map, so it is faint until it is at hand. @param {MapLine} line */
  isFaint({ from, move }) {
    return from !== this.here && puzzle.states[from].ring > puzzle.states[move[2]].ring + 1;
  }

  /** A line bows unless it joins neighbouring rings, to pass the cards between. @param {MapLine} line */
  course({ from, move }) {
    const [a, b] = [this.place(from), this.place(move[2])];
    const bow = [0.3, 0][Math.abs(puzzle.states[from].ring - puzzle.states[move[2]].ring)] ?? 0.2;
    const middle = { x: (a.x + b.x) / 2 + (bow * (b.y - a.y)) / 2, y: (a.y + b.y) / 2 - (bow * (b.x - a.x)) / 2 };
    return { a, b, middle, control: { x: 2 * middle.x - (a.x + b.x) / 2, y: 2 * middle.y - (a.y + b.y) / 2 } };
  }

  /** @param {MapLine} line @param {Colours} colours @param {boolean} cards */
  drawLine(line, colours, cards) {
    const { pen, card } = this;
    const { a, b, control } = this.course(line);
    pen.strokeStyle = pen.fillStyle = line.best ? colours.gold : colours.line;
    pen.lineWidth = cards ? (line.best ? 6 : 2) : (line.best ? 2 : 0.7) / this.camera.scale;
    pen.beginPath();
    pen.moveTo(a.x, a.y);
    pen.quadraticCurveTo(control.x, control.y, b.x, b.y);
    pen.stroke();
    if (line.both || !cards) return;
    const [x, y] = [b.x - control.x, b.y - control.y];
    const inside = Math.min(card.width / 2 / Math.abs(x), card.height / 2 / Math.abs(y));
    pen.save();
    pen.translate(b.x - x * inside, b.y - y * inside);
    pen.rotate(Math.atan2(y, x));
    pen.fill(new Path2D("M0 0L-16 -8V8Z"));
    pen.restore();
  }

  /** @param {MapLine} line @param {Colours} colours */
  drawLabel(line, colours) {
    const { pen } = this;
    const [crossing, , , cost] = line.move;
    const words = crossing < 0 ? labelOf(line.move) : marksOf(puzzle.crossings[crossing].load).join(" ");
    const rows = (words + (puzzle.costs ? ` (${cost})` : "")).match(/\S.{0,9}(?=\s|$)|\S+/gu) ?? [];
    const { x, y } = this.course(line).middle;
    // Above a level line, so as not to hide it.
    const lift = this.card.downward ? (rows.length - 1) / 2 : rows.length - 0.1;
    Object.assign(pen, { font: "13px system-ui, sans-serif", textAlign: "center", lineJoin: "round", lineWidth: 5 });
    pen.strokeStyle = colours.card;
    pen.fillStyle = colours.ink;
    rows.forEach((text, row) => {
      const top = y + (row - lift) * 14;
      pen.strokeText(text, x, top, 62);
      pen.fillText(text, x, top, 62);
    });
  }
}

/** A move and its reverse are one line; the best come last, to lie on top. @param {Sight} sight @param {Map<number, Point>} places */
function linesOf(sight, places) {
  /** @type {Map<number, MapLine>} */
  const lines = new Map();
  for (const from of places.keys()) {
    for (const move of puzzle.states[from].moves) {
      const to = move[2];
      if (!places.has(to) || !sight.shows(move, from)) continue;
      const key = Math.min(from, to) * puzzle.states.length + Math.max(from, to);
      const best = Boolean(sight.best && move[4]);
      if (lines.has(key) && !best) continue;
      lines.set(key, { from, move, best, both: puzzle.states[to].moves.some((back) => back[2] === from) });
    }
  }
  const all = [...lines.values()];
  const entered = new Set();
  const others = all.filter(({ best, move }) => !best && (all.length <= MOST_LINES || entered.size < entered.add(move[2]).size));
  return [...others, ...all.filter(({ best }) => best)];
}
