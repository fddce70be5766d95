// Works a finished game's dice out again from its seed, to compare with those that were thrown.

import { fromHex, hmac, sha256, toHex } from "./sha256.js";

export function diceFrom(seed, moveNumber, count, sides) {
  const fair = 256 - (256 % sides);
  const dice = [];
  for (let block = 0; dice.length < count; block++) {
    const bytes = hmac(seed, new TextEncoder().encode(`${moveNumber}:${block}`));
    for (const byte of bytes) {
      if (byte < fair) dice.push((byte % sides) + 1);
    }
  }
  return dice.slice(0, count);
}

export function checkRecord(record, sides) {
  const seed = fromHex(record.seed);
  const rolls = record.moves.flatMap(({ dice: thrown = [] }, number) => {
    if (!thrown.length) return [];
    const due = diceFrom(seed, number, thrown.length, sides);
    return [{ number, thrown, due, matches: due.every((face, i) => face === thrown[i]) }];
  });
  return { fingerprint: toHex(sha256(seed)), rolls };
}
