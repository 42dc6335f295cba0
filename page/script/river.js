// The drawn river: its banks, its boats, and who has stepped aboard.
"use strict";

/** More of a kind than this stand as one figure with a number. */
const MOST_FIGURES = 6;

class River {
  root = byId("river");
  state = puzzle.states[0];
  /** The boat that is being loaded. */
  boat = 0;
  load = puzzle.entities.map(() => 0);

  /** @param {{refuse: (reason: string) => void, loaded: () => void}} listener */
  constructor(listener) {
    this.listener = listener;
    this.root.hidden = puzzle.entities.length === 0;
    this.root.classList.toggle("tall", puzzle.banks.length > 4);
    this.root.classList.toggle("crowded", puzzle.entities.length > 6);
  }

  /** @param {number} boat */
  mooring(boat) {
    return this.state.boats?.[boat] ?? 0;
  }

  /** @param {State} state @param {Crossing} [crossing] the one that led here, to be seen sailing */
  show(state, crossing) {
    if (this.root.hidden) return;
    const departure = crossing && this.hull(crossing.boat).getBoundingClientRect();
    this.state = state;
    this.load = this.load.map(() => 0);
    this.draw();
    if (crossing && departure) this.sail(crossing, departure);
  }

  /** @param {{boat: number, load: number[]}} crossing */
  embark({ boat, load }) {
    this.boat = boat;
    this.load = [...load];
    this.draw();
  }

  /** @param {number} boat */
  hull(boat) {
    return /** @type {HTMLElement} */ (this.root.querySelector(`[data-boat="${boat}"]`));
  }

  /** @param {number} who @param {number | "aboard"} place @returns {HTMLElement[]} */
  figuresAt(who, place) {
    return Array.from(this.root.querySelectorAll(`[data-figure="${who} ${place}"]`));
  }

  /** @param {number} who @param {number | "aboard"} place */
  pick(who, place) {
    if (place === "aboard") {
      --this.load[who];
    } else {
      const boat = this.mooring(this.boat) === place ? this.boat : (this.state.boats?.indexOf(place) ?? -1);
      if (puzzle.boats.length === 0) return this.listener.refuse("there is no boat; choose a move below");
      if (boat < 0) {
        const missing = puzzle.boats.length > 1 ? "no boat is" : `the ${puzzle.boats[0].name} is not`;
        return this.listener.refuse(`${missing} on that side`);
      }
      if (boat !== this.boat) this.embark({ boat, load: this.load.map(() => 0) });
      const { name, most } = puzzle.boats[boat];
      if (heads(this.load) >= most) return this.listener.refuse(`the ${name} holds only ${most}`);
      ++this.load[who];
    }
    this.hop(who, place, place === "aboard" ? this.mooring(this.boat) : "aboard");
    this.listener.loaded();
  }

  /** @param {number} who @param {number | "aboard"} from @param {number | "aboard"} to */
  hop(who, from, to) {
    const before = this.figuresAt(who, from).at(-1)?.getBoundingClientRect();
    this.draw();
    const figure = this.figuresAt(who, to).at(-1);
    if (!figure || !before) return;
    figure.focus({ preventScroll: true });
    animate(figure, [{ translate: offset(figure, before), easing: "ease-out" }, { translate: "0 0" }], 220);
  }

  /** @param {Crossing} crossing @param {DOMRect} departure */
  sail({ boat, to, load }, departure) {
    const hull = this.hull(boat);
    const arrival = hull.getBoundingClientRect();
    const riders = load.flatMap((count, who) => (count > 0 ? this.figuresAt(who, to).slice(-count) : []));
    riders.forEach((rider, seat) => {
      const shift = (seat - (riders.length - 1) / 2) * Math.min(76, arrival.width / riders.length);
      const frames = [
        { translate: offset(rider, departure, shift, -16), easing: "ease-in-out" },
        { translate: offset(rider, arrival, shift, -16), offset: 0.7, easing: "ease-out" },
        { translate: "0 0" },
      ];
      animate(rider, frames, 900);
    });
    animate(hull, [{ translate: offset(hull, departure), easing: "ease-in-out" }, { translate: "0 0" }], 630);
  }

  draw() {
    const waters = puzzle.banks.slice(1).map(() => element("div", "water"));
    puzzle.boats.forEach((_, boat) => {
      const bank = this.mooring(boat);
      const hull = this.drawBoat(boat);
      hull.classList.toggle("far", bank === waters.length);
      waters[Math.min(bank, waters.length - 1)]?.append(hull);
    });
    this.root.replaceChildren(...puzzle.banks.flatMap((_, bank) => [this.drawBank(bank), waters[bank] ?? ""]));
  }

  /** @param {number} bank */
  drawBank(bank) {
    const boarded = (/** @type {number} */ who) => (bank === this.mooring(this.boat) ? this.load[who] : 0);
    const figures = (this.state.present ?? []).flatMap((at, who) => this.figures(who, at[bank] - boarded(who), bank));
    return element("div", "bank", element("h2", "", puzzle.banks[bank]), element("div", "crowd", ...figures));
  }

  /** @param {number} boat */
  drawBoat(boat) {
    const chosen = boat === this.boat;
    const riders = chosen ? this.load.flatMap((count, who) => this.figures(who, count, "aboard")) : [];
    const { name, most } = puzzle.boats[boat];
    const words = [icon(boatFace(boat)), ` ${name} · ${chosen ? heads(this.load) : 0}/${most}`];
    const choose = () => {
      this.embark({ boat, load: this.load.map(() => 0) });
      this.hull(boat).querySelector("button")?.focus();
      this.listener.loaded();
    };
    const hull = puzzle.boats.length > 1 ? button("hull", choose, ...words) : element("div", "hull", ...words);
    if (puzzle.boats.length > 1) hull.setAttribute("aria-pressed", String(chosen));
    const drawn = element("div", "boat", element("div", "crowd", ...riders), hull);
    drawn.dataset.boat = String(boat);
    return drawn;
  }

  /** @param {number} who @param {number} count @param {number | "aboard"} place */
  figures(who, count, place) {
    const { name, singular } = puzzle.entities[who];
    const grouped = count > MOST_FIGURES;
    const caption = grouped ? `${count} ${name}` : singular;
    return Array.from({ length: grouped ? 1 : count }, () => {
      const face = icon(FACES[who].face);
      face.classList.toggle("initial", FACES[who].initial);
      face.style.setProperty("--hue", String(who * 137));
      const figure = button("figure", () => this.pick(who, place), face, element("span", "name", caption));
      figure.dataset.figure = `${who} ${place}`;
      figure.setAttribute("aria-label", `${caption}, ${place === "aboard" ? place : puzzle.banks[place]}`);
      return figure;
    });
  }
}

/** The translation that would centre the target on a box. @param {Element} target @param {DOMRect} box */
function offset(target, box, right = 0, down = 0) {
  const now = target.getBoundingClientRect();
  const x = box.x + box.width / 2 - now.x - now.width / 2;
  const y = box.y + box.height / 2 - now.y - now.height / 2;
  return `${x + right}px ${y + down}px`;
}
