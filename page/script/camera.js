// Panning and zooming a canvas, by mouse, wheel and fingers.
"use strict";

class Camera {
  /** The point of the map that is in the middle. */
  x = 0;
  y = 0;
  scale = 1;
  /** @type {Map<number, Point>} */
  fingers = new Map();
  dragged = 0;

  /** @param {HTMLCanvasElement} canvas @param {() => void} moved @param {(at: Point) => void} tapped */
  constructor(canvas, moved, tapped) {
    this.canvas = canvas;
    this.moved = moved;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      if (this.fingers.size === 0) this.dragged = 0;
      this.fingers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    });
    canvas.addEventListener("pointermove", (event) => this.drag(event));
    canvas.addEventListener("pointercancel", (event) => this.fingers.delete(event.pointerId));
    canvas.addEventListener("pointerup", (event) => {
      if (this.fingers.delete(event.pointerId) && this.dragged < 6) tapped(this.under(event));
    });
    // A bare wheel scrolls the page, until the map has been clicked.
    canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && document.activeElement !== canvas) return;
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 300), this.under(event));
    }, { passive: false });
  }

  /** @param {MouseEvent} event @returns {Point} */
  under({ offsetX, offsetY }) {
    return {
      x: this.x + (offsetX - this.canvas.clientWidth / 2) / this.scale,
      y: this.y + (offsetY - this.canvas.clientHeight / 2) / this.scale,
    };
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const was = this.fingers.get(event.pointerId);
    if (!was) return;
    const now = { x: event.offsetX, y: event.offsetY };
    const other = [...this.fingers.values()].find((finger) => finger !== was);
    this.dragged += distance(was, now);
    this.x -= (now.x - was.x) / this.scale / this.fingers.size;
    this.y -= (now.y - was.y) / this.scale / this.fingers.size;
    this.fingers.set(event.pointerId, now);
    this.zoom(other ? (distance(now, other) + 1) / (distance(was, other) + 1) : 1, this.under(event));
  }

  /** @param {number} factor @param {Point} [fixed] the point that stays put */
  zoom(factor, fixed = this) {
    const scale = Math.min(3, Math.max(0.0002, this.scale * factor));
    this.x = fixed.x + ((this.x - fixed.x) * this.scale) / scale;
    this.y = fixed.y + ((this.y - fixed.y) * this.scale) / scale;
    this.scale = scale;
    this.moved();
  }

  /** @param {Point[]} points @param {Point} margin the room that a card takes */
  fit(points, margin) {
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const [width, height] = [this.canvas.clientWidth - 16, this.canvas.clientHeight - 16];
    const scale = Math.min(1.2, width / (right - left + margin.x), height / (bottom - top + margin.y));
    this.look({ x: (left + right) / 2, y: (top + bottom) / 2 }, scale);
  }

  /** @param {Point} at */
  look({ x, y }, scale = this.scale) {
    Object.assign(this, { x, y, scale });
    this.moved();
  }
}

/** @param {Point} a @param {Point} b */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
