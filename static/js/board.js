// Puts a pushed board on the page without disturbing whoever is using it.

import { showPicks } from "./picking.js";
import { redraw } from "./redraw.js";

export const isShown = (element) => element.getClientRects().length > 0 && !element.disabled;

export function drawBoard({ html, state }, myTurn) {
  const board = document.getElementById("board");
  const form = board.closest("form");
  const hadFocus = board.contains(document.activeElement);
  const newThrow = redraw(board, html);
  if (!form) return;
  form.elements.seq.value = state.seq;
  if (newThrow) form.reset();
  showPicks(form);
  if (hadFocus) keepFocusOnBoard(board, myTurn);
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
