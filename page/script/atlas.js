// What the map shows: the player's own finds, everything, or a breadth-first search as it spreads.
"use strict";

class Atlas {
  /** @type {"mine" | "all" | "search"} */
  mode = "mine";
  timer = 0;
  /** @type {Sight} */
  everything = { nodes: [...puzzle.states.keys()], shows: () => true, best: true };
  reachable = [...puzzle.states.keys()].filter(isReachable);

  /** @param {Game} game @param {(node: number) => void} chosen */
  constructor(game, chosen) {
    this.game = game;
    this.view = new MapView(chosen);
  }

  /** @param {"all" | "search"} mode */
  toggle(mode) {
    this.mode = this.mode === mode ? "mine" : mode;
    clearTimeout(this.timer);
    if (this.mode === "search") this.spread(0);
    else this.update();
  }

  /** Follows the game, which ends any search. */
  update() {
    const { found, made, node } = this.game;
    clearTimeout(this.timer);
    if (this.mode === "search") this.mode = "mine";
    this.view.show(this.mode === "all" ? this.everything : { nodes: found, shows: (move) => made.has(move) }, node);
    const count = [...found].filter(isReachable).length.toLocaleString("en");
    byId("found").textContent = `${count} of ${quantity(this.reachable.length, "state")} found`;
    const advice = this.mode === "all" && puzzle.states[0].way
      ? "Thick gold lines are the best solutions." : "Each new state that you reach adds a card.";
    this.caption(`${advice} Click a card to go there.${puzzle.whole ? "" : " This map is only part of the puzzle."}`);
  }

  /** @param {string} text */
  caption(text) {
    byId("caption").textContent = text;
    for (const mode of ["all", "search"]) byId(mode).setAttribute("aria-pressed", String(this.mode === mode));
  }

  /** @param {number} ring */
  spread(ring) {
    const nodes = this.reachable.filter((node) => puzzle.states[node].ring <= ring);
    const fresh = nodes.filter((node) => puzzle.states[node].ring === ring);
    const solved = fresh.some((node) => puzzle.states[node].goal);
    const exhausted = nodes.length === this.reachable.length;
    const shows = (/** @type {Move} */ _, /** @type {number} */ from) => puzzle.states[from].ring < ring;
    this.view.show({ nodes, shows, lit: ring, best: solved && !puzzle.costs }, this.game.node);

    let text = `Ring ${ring}: ${quantity(fresh.length, "new state")}, ${nodes.length.toLocaleString("en")} in all.`;
    if (solved) text += ` A goal! No earlier ring has one, so the fewest is ${quantity(ring, puzzle.noun)}${CAVEAT}.`;
    else if (exhausted && !puzzle.whole) text += " The map ends here.";
    else if (exhausted) text += puzzle.hasGoal ? " Nothing new is left, so there is no solution." : " That is all of them.";
    else this.timer = setTimeout(() => this.spread(ring + 1), Math.min(900, 20000 / FIRST_UNREACHABLE_RING));
    this.caption(text);
  }
}

/** @param {number} node */
function isReachable(node) {
  return !puzzle.states[node].unsafe && !puzzle.states[node].unreachable;
}
