// Teaches a player's first turn: the pictures that fit the board, and a hand at what to tap.
// Each step says in selectors when it fits and where to point, so nothing here knows a rule.

import { isShown } from "./board.js";
import { closeDrawers } from "./drawers.js";
import { forget, recall, remember } from "./storage.js";
import { mySeats, state } from "./table.js";

const byId = (id) => document.getElementById(id);
const usable = (selector) =>
  [...document.querySelectorAll(`main :is(${selector})`)].find((each) => isShown(each) && !each.hasAttribute("aria-disabled"));
// For each step, the move at which it was first shown.
const shownAt = new Map();
let current = null;
let offeredChoice = false;

function teaching() {
  const { phase, game, turn, standing } = state();
  const acting = (standing ?? [turn]).some((seat) => mySeats().includes(seat));
  return phase === "playing" && acting && recall(`tips:${game}`) !== "done";
}

/** The most particular step that fits. Steps with `data-extra` take one move each, after it. */
function fittingStep() {
  const fits = ({ dataset: { when, points, unless } }) => usable(when ?? points) && !(unless && usable(unless));
  const fitting = [...document.querySelectorAll("#in-pictures li")].filter(fits);
  const main = fitting.filter((step) => !("extra" in step.dataset)).pop();
  const fresh = (step) => (shownAt.get(step.textContent) ?? state().seq) === state().seq;
  return [main, ...fitting.filter((step) => "extra" in step.dataset)].find((step) => step && fresh(step)) ?? main;
}

function show() {
  const card = byId("first-turn");
  current = (card && teaching() && fittingStep()) || null;
  if (card) card.hidden = !current;
  document.documentElement.toggleAttribute("data-pictured", Boolean(current));
  if (current) {
    if (!shownAt.has(current.textContent)) shownAt.set(current.textContent, state().seq);
    const slot = card.firstElementChild;
    if (slot.textContent !== current.textContent) slot.replaceChildren(...current.cloneNode(true).childNodes);
    offeredChoice ||= Boolean(usable(".own-button"));
  }
  point();
}

function place(element, sizes) {
  for (const [name, pixels] of Object.entries(sizes)) element.style.setProperty(`--${name}`, `${pixels}px`);
}

function point() {
  const scores = current && (usable("#board .players") ?? usable("#board .turn"))?.getBoundingClientRect();
  if (scores) {
    const card = byId("first-turn");
    place(card, { x: scores.x + scrollX, y: scores.y + scrollY, width: scores.width, height: scores.height });
    // Longer words push the board down, and do not cover it.
    place(document.documentElement, { "pictures-height": card.firstElementChild.offsetHeight });
  }
  const targets = (current?.dataset.points?.split("|") ?? []).map(usable).filter(Boolean);
  document.querySelectorAll(".pointer").forEach((hand, number) => {
    const box = targets[number]?.getBoundingClientRect();
    hand.toggleAttribute("hidden", !box);
    if (box) place(hand, { x: box.right - Math.min(box.width / 2, 20), y: box.top });
  });
}

function setTeaching(on) {
  const { game } = state();
  on ? forget(`tips:${game}`) : remember(`tips:${game}`, "done");
  shownAt.clear();
  offeredChoice = false;
  show();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest(".first-turn-close")) {
    setTeaching(false);
    byId("board").focus({ preventScroll: true });
  } else if (target.closest("#teach-me")) {
    closeDrawers();
    setTeaching(true);
  }
});

// Where all choose at once, a first turn is a round. Elsewhere tips.js says when it is over.
document.addEventListener("table:news", ({ detail: { state: now, before } }) => {
  if (offeredChoice && now.round !== before.round) setTeaching(false);
});

// At once, so that the board does not move after it is drawn.
document.addEventListener("table:shown", show);
// After the other listeners, which change the board.
for (const name of ["table:mine", "change", "click", "keyup"]) {
  document.addEventListener(name, () => setTimeout(show));
}
// The scores, on which the pictures lie, make way for a sum and come back after it.
new MutationObserver(point).observe(document.documentElement, { attributeFilter: ["data-adding"] });
addEventListener("resize", point);
addEventListener("scroll", point, true);
