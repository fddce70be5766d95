// Where attention goes when the page changes under someone: a game starts or ends, or the control
// that they used has gone.

import { focusOnBoard, isShown } from "./board.js";
import { closeDrawers } from "./drawers.js";
import { myTurn } from "./table.js";

let lastFocused = null;
let lastSheet = null;

document.addEventListener("focusin", ({ target }) => {
  lastFocused = target;
  lastSheet = target.closest(".drawer-sheet");
  // "Player 2" is there to be typed over.
  if (target.matches("[data-selects]")) target.select();
});

document.addEventListener("table:state", () => {
  const adrift = [document.body, lastFocused].includes(document.activeElement);
  if (!lastFocused || !adrift || isShown(lastFocused)) return;
  if (lastSheet?.closest(".drawer[open]")) lastSheet.focus({ preventScroll: true });
  else focusOnBoard(myTurn());
});

document.addEventListener("table:news", ({ detail: { state, before } }) => {
  if (state.phase === before.phase && state.game_id === before.game_id) return;
  // Whoever is typing in a drawer is left to finish.
  if (!document.activeElement.matches(".drawer .field")) closeDrawers();
  // The last page may have been scrolled down to its rules or its review.
  if (state.phase === "playing") scrollTo(0, 0);
});
