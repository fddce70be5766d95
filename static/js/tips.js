// What a browser notes the first time: a game's commitment and moves, and that its player has had a turn.

import { noteLastMove } from "./fairness-moves.js";
import { recall, remember } from "./storage.js";
import { mySeats } from "./table.js";

// The game that this page saw running. To arrive after the end is to have seen nothing.
let watched = null;

document.addEventListener("table:state", ({ detail: state }) => {
  const { phase, game_id: id, commitment } = state;
  // Never replaced: the check after the game is against what was promised before it.
  if (phase === "playing" && !recall(`commitment:${id}`)) remember(`commitment:${id}`, commitment);
  if (phase === "playing") watched = id;
  if (id && id === watched) noteLastMove(state);
});

document.addEventListener("table:news", ({ detail: { state, before } }) => {
  const key = `tips:${state.game}`;
  if (recall(key) === "done" || state.seq === before.seq || !mySeats().includes(before.turn)) return;
  // A roll-off, or a turn lost on its first throw, has taught nothing yet.
  const midTurn = before.last?.seat === before.turn;
  if (!midTurn || state.turn === before.turn || state.last?.by) return;
  remember(key, "done");
});
