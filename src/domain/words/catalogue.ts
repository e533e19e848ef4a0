// Every sentence that puts a game into words, in English, for the pages, the terminal and the agents' tools alike.
// A key that ends in `.planes` takes the place of the plain one in a game of planes. Site owners translate by these
// keys, so they stay as they are. There are several groups so that the element can download each when it is wanted.
import type { Sentence } from "./sentence.ts";

/** All that a game needs if `isPlain` is true of its rules. */
export const GAME_SENTENCES = {
  opponent: "Opponent",

  "shot.miss": "{at}, miss",
  "shot.hit": "{at}, hit",
  "shot.hitShip": "{at}, hit {ship}",
  "shot.sunk": "{at}, sank a ship",
  "shot.sunkShip": "{at}, sank {ship}",

  "rules.goal": "Sink every enemy ship.",
  "rules.puzzle": "Everyone gets this same fleet today. Sink it in as few shots as you can.",
  "rules.alternate": "Take turns, one shot each.",
  "rules.streak": "A hit keeps the turn.",
  "rules.horizontal": "Ships lie horizontally.",
  "rules.apart": "Ships never touch.",
  "rules.remembers": "The expert remembers your earlier fleets.",
} satisfies Record<string, Sentence>;

export const VARIANT_SENTENCES = {
  "rules.limit": { one: "Sink every ship in 1 shot.", other: "Sink every ship in {count} shots." },
  "rules.limitEach": {
    one: "Each side has 1 shot, and whoever sinks more ships wins.",
    other: "Each side has {count} shots, and whoever sinks more ships wins.",
  },
  "rules.salvo": "Fire one shot for each ship you have afloat.",
  "rules.clock": "Each move has {time}.",
  "rules.nameOnHit": "A hit names the ship.",
  "rules.salvoSize": "Fire salvos of {count}.",
  "rules.salvoByShip": "Each ship you have afloat adds its shots to your salvo: {ships}.",
  "rules.shipShots": "{ship} adds {count}",
  "rules.totals": "You are told how many shots of a salvo hit, but not which.",
  "rules.unnamed": "A sunken ship is not named.",
  "rules.silent": "A sinking is not told.",
  "rules.heads": "A hit on a ship’s head sinks it at once.",
  "rules.asDrawn": "Ships lie as drawn.",
  "rules.land": "Land takes no ship and no shot.",
  "rules.diagonals": "Straight ships may lie diagonally.",
  "rules.corners": "Ships may touch only at corners.",
  "rules.lastRound": "Whoever fires second gets a last turn, and can draw.",

  "shot.unknown": "{at}, not told",
  "salvo.miss": "no hits",
  "salvo.hits": { one: "1 hit", other: "{count} hits" },
  "salvo.hitShips": { one: "1 hit, on {ships}", other: "{count} hits, on {ships}" },
  "salvo.sunk": { one: "sank a ship", other: "sank {count} ships" },
  "salvo.sunkShips": "sank {ships}",
  "salvo.times": "{ship} ×{count}",
  "salvo.both": "{hits}; {sunk}",

  // These three are the same in English, but other languages call a miss "water".
  "shot.miss.planes": "{at}, miss",
  "salvo.miss.planes": "no hits",
  "cell.miss.planes": "miss",
  "shot.sunk.planes": "{at}, shot down a plane",
  "shot.sunkShip.planes": "{at}, shot down {ship}",
  "salvo.sunk.planes": { one: "shot down a plane", other: "shot down {count} planes" },
  "salvo.sunkShips.planes": "shot down {ships}",
  "rules.goal.planes": "Shoot down every enemy plane.",
  "rules.puzzle.planes": "Everyone gets these same planes today. Shoot them down in as few shots as you can.",
  "rules.limit.planes": {
    one: "Shoot down every plane in 1 shot.",
    other: "Shoot down every plane in {count} shots.",
  },
  "rules.limitEach.planes": {
    one: "Each side has 1 shot, and whoever shoots down more planes wins.",
    other: "Each side has {count} shots, and whoever shoots down more planes wins.",
  },
  "rules.salvo.planes": "Fire one shot for each plane you have flying.",
  "rules.salvoByShip.planes": "Each plane you have flying adds its shots to your salvo: {ships}.",
  "rules.nameOnHit.planes": "A hit names the plane.",
  "rules.unnamed.planes": "A plane that is shot down is not named.",
  "rules.silent.planes": "You are not told when a plane is shot down.",
  "rules.heads.planes": "Only a hit on its head brings a plane down.",
  "rules.asDrawn.planes": "Planes lie as drawn.",
  "rules.land.planes": "Land takes no plane and no shot.",
  "rules.apart.planes": "Planes never touch.",
  "rules.corners.planes": "Planes may touch only at corners.",
} satisfies Record<string, Sentence>;

export const ENDING_SENTENCES = {
  "end.sunk.yours": "Your whole fleet is sunk.",
  "end.sunk.theirs": "{name}'s whole fleet is sunk.",
  "end.sunk.solo": "The whole fleet is sunk.",
  "end.conceded.yours": "You conceded.",
  "end.conceded.theirs": "{name} conceded.",
  "end.timeout.yours": "You ran out of time.",
  "end.timeout.theirs": "{name} ran out of time.",
  "end.out_of_shots.yours": "You ran out of shots.",
  "end.out_of_shots.theirs": "{name} ran out of shots.",
  "end.sankMore.yours": "The shots ran out, and you sank more ships.",
  "end.sankMore.theirs": "The shots ran out, and {name} sank more ships.",
  "end.bothSunk": "Both fleets are sunk.",
  "end.level": "The shots ran out, and both sides sank as many ships.",
  "end.unmatched": "Nobody came to play.",
  "end.notReady": "Neither fleet was ready in time.",
  "end.challenge": "The challenge was declined or withdrawn.",
  "end.calledOff": "The game was called off.",
  "rematch.calledOff": "The rematch was called off.",

  "end.sunk.yours.planes": "All your planes are down.",
  "end.sunk.theirs.planes": "All of {name}'s planes are down.",
  "end.sunk.solo.planes": "All the planes are down.",
  "end.sankMore.yours.planes": "The shots ran out, and you shot down more planes.",
  "end.sankMore.theirs.planes": "The shots ran out, and {name} shot down more planes.",
  "end.bothSunk.planes": "The planes of both sides are all down.",
  "end.level.planes": "The shots ran out, and both sides shot down as many planes.",
} satisfies Record<string, Sentence>;

export type GameKey = keyof typeof GAME_SENTENCES | keyof typeof VARIANT_SENTENCES | keyof typeof ENDING_SENTENCES;
