// Stages the big moments that a move brings. The game names them; this knows only their three kinds.

import { isShown } from "./board.js";

const SHOWN_MS = 2400;
const GAP = 6;
const stage = Object.assign(document.createElement("div"), { className: "moments" });
let timer;

// Their words reach a screen reader with the move's.
stage.setAttribute("aria-hidden", "true");

export function boardIn(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

export const momentsIn = (board) => [...(board.querySelector(".moments-to-stage")?.content.children ?? [])];
export const wordsOf = (moment) => [...moment.querySelectorAll(".moment-title, .moment-words")].map((part) => part.textContent).join(" ");

/** Shows these in place of any others. They take no taps, and leave the dice in view. */
export function stageMoments(moments) {
  if (!moments.length) return;
  clearMoments();
  const [{ dataset: first }] = moments;
  stage.replaceChildren(...moments);
  // Outside the body, which a refreshed page replaces.
  document.documentElement.append(stage);
  document.documentElement.dataset.momentKind = first.kind;
  placeOverTheDice();
  for (const moment of moments) {
    const { kind, seat } = moment.dataset;
    document.getElementById(`player-${seat}`)?.classList.add(`has-${kind}`);
  }
  timer = setTimeout(clearMoments, SHOWN_MS);
}

export function clearMoments() {
  clearTimeout(timer);
  stage.remove();
  delete document.documentElement.dataset.momentKind;
}

function placeOverTheDice() {
  const felt = document.querySelector("#board .stage")?.getBoundingClientRect();
  const die = [...document.querySelectorAll("#board :is(.die, [data-next])")].find(isShown);
  if (!felt || !die) return;
  const half = stage.offsetWidth / 2;
  const middle = Math.max(half, Math.min(felt.left + felt.width / 2, innerWidth - half));
  stage.style.left = `${middle - half}px`;
  stage.style.top = `${Math.max(GAP, restingTop(die) - stage.offsetHeight - GAP)}px`;
}

// The die is still bouncing, so it is measured as it will lie.
function restingTop(die) {
  const settling = die.getAnimations();
  settling.forEach((each) => each.finish());
  const { top } = die.getBoundingClientRect();
  settling.forEach((each) => each.play());
  return top;
}
