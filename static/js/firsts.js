// What a browser notes the first time: a game's commitment, and that its player has had a turn.

import { recall, remember } from "./storage.js";
import { mySeats } from "./table.js";

// A roll-off or an unlucky first throw is not yet a whole turn.
const MOVES_TO_LEARN = 3;

document.addEventListener("table:state", ({ detail: { phase, game, game_id: id, commitment } }) => {
  // Never replaced: the check after the game is against what was promised before it.
  if (phase === "playing" && !recall(`commitment:${id}`)) remember(`commitment:${id}`, commitment);
  document.body.toggleAttribute("data-tips", recall(`tips:${game}`) !== "done");
});

document.addEventListener("table:news", ({ detail: { state, before } }) => {
  const key = `tips:${state.game}`;
  if (recall(key) === "done" || state.seq === before.seq || !mySeats().includes(before.turn)) return;
  const moves = Number(recall(key)) + 1;
  const learnt = moves >= MOVES_TO_LEARN && state.turn !== before.turn;
  remember(key, learnt ? "done" : String(moves));
  document.body.toggleAttribute("data-tips", !learnt);
});
