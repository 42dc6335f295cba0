// The puzzle's text reaches the document only through these functions, and so only as text.
"use strict";

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} tag @param {string} classes @param {(Node | string)[]} children */
function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children);
  return made;
}

/** @param {string} classes @param {() => void} action @param {(Node | string)[]} children */
function button(classes, action, ...children) {
  const made = element("button", classes, ...children);
  made.addEventListener("click", action);
  return made;
}

/** An emoji, which a screen reader skips. @param {string} emoji */
function icon(emoji) {
  const made = element("span", "icon", emoji);
  made.setAttribute("aria-hidden", "true");
  return made;
}

function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {Element} target @param {Keyframe[]} frames @param {number} duration */
function animate(target, frames, duration) {
  if (!prefersStillness()) target.animate(frames, { duration });
}

/** @param {Element} target */
function shake(target) {
  animate(target, [0, -7, 7, -5, 5, 0].map((x) => ({ translate: `${x}px` })), 350);
}

/** @param {HTMLElement} stage */
function throwConfetti(stage) {
  if (prefersStillness()) return;
  for (let piece = 0; piece < 36; ++piece) {
    const scrap = icon(["🎉", "⭐", "🎈", "✨"][piece % 4]);
    scrap.classList.add("confetti");
    scrap.style.left = `${Math.random() * 92}%`;
    stage.append(scrap);
    const frames = [{ opacity: 1 }, { opacity: 0, translate: "0 20rem", rotate: `${Math.random() * 2 - 1}turn` }];
    scrap.animate(frames, { duration: 1600, delay: Math.random() * 900 }).onfinish = () => scrap.remove();
  }
}
