// Playing: turns clicks into moves of the graph, and says what came of them.
"use strict";

class Player {
  game = new Game();
  /** @type {River} */
  river = new River({ refuse: (reason) => this.refuse(reason), loaded: () => this.loaded() });
  /** @type {Atlas} */
  atlas = new Atlas(this.game, (node) => this.goTo(node));
  shown = this.game.state;
  /** Runs while a best solution is being played. */
  timer = 0;

  /** @param {string} text @param {"plain" | "good" | "bad"} tone */
  say(text, tone = "plain") {
    byId("message").textContent = text;
    byId("message").className = tone;
  }

  /** @param {string} reason */
  refuse(reason) {
    this.stop();
    this.say(`Not so fast: ${reason}`, "bad");
    shake(byId("message"));
  }

  loaded() {
    this.stop();
    this.offerMoves();
    this.report();
  }

  /** @param {Move} move */
  play(move) {
    const { unsafe, goal } = puzzle.states[move[2]];
    if (unsafe) {
      this.game.discover(move);
      this.atlas.update();
      return this.refuse(unsafe);
    }
    this.game.play(move);
    this.show(move);
    if (goal) throwConfetti(byId("play"));
  }

  /** Looks the load up among the legal moves, and then among the refused. @param {number} to */
  cross(to) {
    this.stop();
    const { state } = this.game;
    const matches = (/** @type {Move | Refusal} */ [id]) => {
      const crossing = puzzle.crossings[id];
      return crossing?.boat === this.river.boat && crossing.to === to &&
        crossing.load.every((count, who) => count === this.river.load[who]);
    };
    const move = state.moves.find(matches);
    if (move) return this.play(move);
    const refusal = state.refused.find(matches);
    const unexplained = state.cut ? "that crossing is not on this map" : "the rules do not allow that crossing";
    this.refuse(refusal ? puzzle.texts[refusal[2]] : unexplained);
    shake(this.river.hull(this.river.boat));
  }

  /** @param {number} node */
  goTo(node) {
    this.stop();
    const { unsafe } = puzzle.states[node];
    if (unsafe) return this.atlas.caption(`Nobody may go there: ${unsafe}`);
    if (node === this.game.node) return;
    this.game.goTo(node);
    this.show();
  }

  undo() {
    this.stop();
    this.game.undo();
    this.show();
  }

  restart() {
    this.stop();
    if (this.game.node !== 0 || this.game.path.length > 0) this.game.follow(0, []);
    this.show();
  }

  /** Gets the best move ready, for the player to make. */
  hint() {
    const { state } = this.game;
    const move = bestMove(state);
    if (!move || !state.way) return state.goal ? this.report() : this.say(this.deadEnd(), "bad");
    if (move[0] >= 0) this.river.embark(puzzle.crossings[move[0]]);
    this.offerMoves(move);
    this.say(`Try “${labelOf(move)}”. From here the best${CAVEAT} is ${effort(state.way[1], state.way[2])}.`);
  }

  deadEnd() {
    if (!puzzle.whole) return "No goal can be reached from here on this map, which is only part of the puzzle.";
    if (puzzle.states[0].way) return "The goal cannot be reached from here. Undo, or start again.";
    return "This puzzle has no solution! Search the map to see why.";
  }

  /** Plays on from here, or from the start if that is the only way. */
  solve() {
    if (this.timer) return this.stop();
    if (!this.game.state.way && puzzle.states[0].way) this.restart();
    const step = () => {
      const move = bestMove(this.game.state);
      this.hint();
      if (!move) return this.stop();
      this.timer = setTimeout(() => {
        this.play(move);
        this.timer = setTimeout(step, move[0] < 0 ? 250 : 950);
      }, 500);
    };
    byId("solve").setAttribute("aria-pressed", "true");
    step();
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = 0;
    byId("solve").setAttribute("aria-pressed", "false");
  }

  /** @param {Move} [move] the one just made */
  show(move) {
    const { state, path, cost, past } = this.game;
    const focused = byId("play").contains(document.activeElement);
    this.river.show(state, move && puzzle.crossings[move[0]]);
    drawPicture(state, this.shown);
    this.shown = state;
    this.offerMoves();
    this.offerRefused();
    if (focused && document.activeElement === document.body) {
      byId("moves").querySelector("button")?.focus({ preventScroll: true });
    }
    byId("score").textContent = effort(path.length, cost);
    byId("undo").setAttribute("aria-disabled", String(past.length === 0));
    this.atlas.update();
    this.report();
  }

  report() {
    const { state, path, cost } = this.game;
    const last = path.at(-1);
    const [, fewest = 0, least = 0] = puzzle.states[0].way ?? [];
    if (state.unreachable) {
      this.say("No moves lead here from the start, but you can look around.");
    } else if (state.goal) {
      const verdict = cost <= least ? `Nobody can do better${CAVEAT}!`
        : `Can you do it in ${effort(fewest, least)}?`;
      this.say(`Solved in ${effort(path.length, cost)}. ${verdict}`, "good");
    } else if (state.moves.length === 0) {
      this.say(state.cut ? "The map ends here. Undo, or start again." : "There is no move from here.");
    } else if (last) {
      this.say(`Last ${puzzle.noun}: ${labelOf(last)}`);
    } else {
      const how = puzzle.routes.length > 0 ? "Choose who goes aboard, then cross." : "Choose a move.";
      const challenge = fewest > 0 ? ` Can you solve it in ${effort(fewest, least)}?` : "";
      this.say(how + (puzzle.hasGoal ? challenge : " There is no goal: see how many states you can find."));
    }
  }

  /** @param {Move} [hinted] */
  offerMoves(hinted) {
    const { boat } = this.river;
    const from = this.river.mooring(boat);
    const crossings = puzzle.routes.filter((route) => route.boat === boat && route.from === from).map(({ to }) => {
      const made = button("go cross", () => this.cross(to), `Cross to ${puzzle.banks[to]}`);
      made.classList.toggle("hinted", hinted !== undefined && puzzle.crossings[hinted[0]]?.to === to);
      return made;
    });
    const others = this.game.state.moves.filter(([crossing]) => crossing < 0).map((move) => {
      const choose = () => {
        this.stop();
        this.play(move);
      };
      const price = puzzle.costs ? ` (costs ${move[3]})` : "";
      return button(move === hinted ? "go hinted" : "go", choose, labelOf(move) + price);
    });
    byId("moves").replaceChildren(...crossings, ...others);
  }

  /** Moves can share a label; one button tells each of their reasons, unless one of them is legal. */
  offerRefused() {
    const { moves, refused } = this.game.state;
    /** @type {Map<number, Set<string>>} */
    const reasons = new Map();
    for (const [crossing, label, reason] of refused) {
      if (crossing >= 0 || moves.some((move) => move[1] === label)) continue;
      reasons.set(label, (reasons.get(label) ?? new Set()).add(puzzle.texts[reason]));
    }
    byId("forbidden").hidden = reasons.size === 0;
    byId("refused").replaceChildren(
      ...[...reasons].map(([label, why]) => button("", () => this.refuse([...why].join("; or else ")), puzzle.texts[label])));
  }
}
