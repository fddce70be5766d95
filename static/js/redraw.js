// Draws a board in place of the last one, and tumbles its dice if they are a new throw.

import { morphContents } from "./morph.js";

const throwOf = (board) => board.querySelector("[data-throw]")?.dataset.throw;

/** Returns whether the throw is new. */
export function redraw(board, html) {
  const earlierThrow = throwOf(board);
  morphContents(board, html);
  if (throwOf(board) === earlierThrow) return false;
  const dice = board.querySelectorAll(".is-thrown");
  dice.forEach((die) => die.classList.remove("is-thrown"));
  // Reading the layout makes the browser notice that the class was gone.
  board.getBoundingClientRect();
  dice.forEach((die) => die.classList.add("is-thrown"));
  return true;
}
