// Puts a pushed board on the page without disturbing whoever is using it.

import { morphContents } from "./morph.js";
import { showPicks } from "./picking.js";

export const isShown = (element) => element.getClientRects().length > 0 && !element.disabled;

const throwOf = (board) => board.querySelector("[data-throw]")?.dataset.throw;

export function drawBoard({ html, state }, myTurn) {
  const board = document.getElementById("board");
  const form = board.closest("form");
  const hadFocus = board.contains(document.activeElement);
  const earlierThrow = throwOf(board);
  morphContents(board, html);
  if (!form) return;
  form.elements.seq.value = state.seq;
  if (throwOf(board) !== earlierThrow) {
    form.reset();
    tumbleAgain(board.querySelectorAll(".is-thrown"));
  }
  showPicks(form);
  if (hadFocus) keepFocusOnBoard(board, myTurn);
}

function tumbleAgain(dice) {
  dice.forEach((die) => die.classList.remove("is-thrown"));
  // Reading the layout makes the browser notice that the class was gone.
  document.body.getBoundingClientRect();
  dice.forEach((die) => die.classList.add("is-thrown"));
}

// When the focused control has gone, focus rests on the board until there is a move to make again.
function keepFocusOnBoard(board, myTurn) {
  const focused = document.activeElement;
  if (focused !== board && board.contains(focused) && isShown(focused)) return;
  focusOnBoard(myTurn);
}

export function focusOnBoard(myTurn) {
  const board = document.getElementById("board");
  const main = myTurn && [...board.querySelectorAll("[data-main]")].find(isShown);
  (main || board).focus({ preventScroll: true });
}
