// Every sentence of the element, in English, beside those that it takes from the catalogue. Each is whole, with `{slots}`
// for what varies. They are grouped by the part that says them, because a group is downloaded only with its part.
// Site owners translate by these keys, so they stay as they are. A key that ends in `.planes` is for games of planes.
import { ENDING_SENTENCES, GAME_SENTENCES, VARIANT_SENTENCES } from "../../domain/words/catalogue.ts";
import type { Sentence } from "../../domain/words/sentence.ts";

export const PLAY_STRINGS = {
  loading: "Setting sail…",
  cannotShow: "The game cannot be shown",
  tryAgain: "Try again",
  newGame: "New game",
  otherGame: "Back to your other game",
  watching: "You are watching.",
  notSaving: "This browser is not saving anything, so a reload loses your seat.",
  concede: "Concede",
  reallyConcede: "Really concede?",
  keepPlaying: "Keep playing",
  sound: "Sound",

  "turn.yours": "Your turn",
  "turn.theirs": "{name} is aiming…",
  "result.over": "Game over",

  "move.yours": "You: {shots}.",
  "move.theirs": "{name}: {shots}.",
  // It stands between the shots of one move.
  "move.separator": "; ",

  "board.own": "Your fleet",
  "board.hidden": "Hidden fleet",
  "board.enemy": "Enemy waters: {name}",
  "board.tally": "{count} afloat · {hits} hit · {misses} missed",
  "board.ship": "{ship}, size {count}",
  "board.wreck": "{ship}, size {count}, sunk",
  // The label of each column, from the left. It is only for display.
  columns: "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
  "cell.untried": "untried",
  "cell.hit": "hit",
  "cell.miss": "miss",
  "cell.clear": "clear",
  "cell.sunk": "sunk",

  rules: "Rules",
  "rules.below": "The rules are under the board.",

  "error.other": "{message}",
  "error.known": "{at} is known already. Choose an untried cell.",
  "error.part": "A part of the game did not load. Reload the page.",
  "server.lost": "Connection lost. Reconnecting…",
} satisfies Record<string, Sentence>;

export const VARIANT_STRINGS = {
  fire: "Fire",
  fireSalvo: "Fire {picked} of {count}",
  shotsLeft: { one: "1 shot left", other: "{count} shots left" },
  timeLeft: "{time} left",
  hoursLeft: "{count} h left",
  "turn.salvo": { one: "Your turn: pick 1 cell", other: "Your turn: pick {count} cells" },
  cheat: "Cheat",
  hint: "Hint",
  hintGiven: "Try {at}. The numbers are each cell’s chance of a hit, in %.",
  "cell.suggested": "suggested",
  "cell.unknown": "unknown",
  "cell.land": "land",
  "cell.head": "head",
  "board.tallySilent": "{hits} hit · {misses} missed",
  lastRound: "Last round",
  "cell.odds": "{count}%",
  "error.land": "{at} is land. Choose a cell on the water.",

  "board.own.planes": "Your planes",
  "board.hidden.planes": "Hidden planes",
  "board.enemy.planes": "Enemy skies: {name}",
  "board.tally.planes": "{count} flying · {hits} hit · {misses} missed",
  "board.wreck.planes": "{ship}, size {count}, shot down",
  "cell.sunk.planes": "shot down",
} satisfies Record<string, Sentence>;

export const ERROR_STRINGS = {
  "error.not_found": "This game does not exist, or has expired.",
  "error.unauthorized": "This takes a handle on the server, or a seat that this browser does not have.",
  "error.bad_invite": "This invite does not work. Ask for the whole link again.",
  "error.game_full": "Somebody else has taken the seat.",
  "error.game_over": "This game is over.",
  "error.not_your_turn": "It is not your turn yet.",
  "error.wrong_phase": "The game has moved on.",
  "error.unreachable": "The game server did not answer. Try again.",
  "error.allowance_spent": "The server has used up its allowance for today. Games are kept, and go on at 00:00 UTC.",
  "error.replaced": "This game is open in too many other tabs.",
  "server.silent": "{url} is not answering. It may be busy or down.",
  "server.unreachable": "{url} cannot be reached. The address may be wrong, the server down, or this device offline.",
  "server.foreign":
    "{url} answers, but not as a game server. It may be down behind a proxy, or the address wrong. Or it has used up today’s allowance, and is back at 00:00 UTC.",
  "server.proxy": "{url} answered {status}. The game server may be down behind a proxy.",
  "server.origin": "{url} refuses this page. Its ALLOWED_ORIGINS lacks {origin}.",
  "attribute.noApi": "There is no game server at {url}. Set the api attribute to yours.",
  "attribute.scheme": "The address {url} needs https:// or http:// before it.",
  "attribute.json": "The {name} attribute is not valid JSON.",
  "attribute.misnamed": "There is no {name} attribute. Use {meant}.",
  "attribute.record": "Set record as a property, to a game’s {game, events}.",
  "attribute.recordField": "The record lacks {field}. It must be a whole read of a game, with after=0.",
  "attribute.token": "The token attribute must hold a seat of the game that the game attribute names.",
  "attribute.puzzle": "A puzzle takes a name of 1 to 40 of a-z 0-9 _ -.",
  "attribute.puzzlePreset": "A puzzle cannot have the preset {preset}. It takes {presets}.",
  "attribute.puzzleMisfit": "A puzzle is the same solo game for everyone, so it cannot have the {name} attribute.",
  "error.playerKey": "Your sign-in has run out. Reload the page if the game does not go on.",
  "error.signedOut": "You were signed out. Sign in again to play on.",
  "error.createKey": "This server does not let visitors start games.",
} satisfies Record<string, Sentence>;

/** A reader of English is shown the server's own words for these, which say more. */
const PROBLEM_STRINGS = {
  "error.not_allowed": "That is not allowed here, or a limit has been reached.",
  "error.already_targeted": "That cell is known already.",
  "error.handle_taken": "That handle is taken. Choose another.",
  "error.invalid_request": "The server cannot accept that. {message}",
  "error.invalid_rules": "These rules cannot be played. {message}",
  "error.invalid_fleet": "The fleet cannot be placed like that.",
  "error.rate_limited": "Too much has been asked of the server from here. Try again later.",
  "error.unavailable": "The server is busy. Try again in a moment.",
  "error.not_configured": "This server is not set up for that.",
  "error.internal": "Something went wrong on the server. Try again.",
} satisfies Record<string, Sentence>;

export const PLACING_STRINGS = {
  "placing.headline": "Place your fleet",
  "placing.horizontal": "{ship} at {at}, horizontal.",
  "placing.vertical": "{ship} at {at}, vertical.",
  "placing.diagonal": "{ship} from {at} to {end}.",
  "placing.shape": "{ship} on {cells}.",
  "placing.clash": "{ship} is in the way of {other}.",
  "placing.land": "{ship} is on land.",
  "placing.apart": "Ships may not touch, even at a corner.",
  "placing.ready": "Ready",
  "placing.shuffle": "Shuffle",
  "placing.rotate": "Rotate",
  "placing.mirror": "Mirror",
  "placing.help": "Drag a ship, or pick it and then a cell. Tap it again to turn it.",
  "placing.keys": "Keys: Enter picks and places, Shift and an arrow moves, R turns.",
  "placing.mirrorKey": "M mirrors.",
  "placing.headline.planes": "Place your planes",
  "placing.apart.planes": "Planes may not touch, even at a corner.",
  "placing.help.planes": "Drag a plane, or pick it and then a cell. Tap it again to turn it.",
  "cell.selected": "selected",
  "cell.blocked": "blocked",
} satisfies Record<string, Sentence>;

export const MEETING_STRINGS = {
  "match.headline": "Quick match: {mode}",
  "match.offer": "Play whoever comes next.",
  "match.find": "Find an opponent",
  "match.searching": "Finding an opponent…",
  "match.mode": "Quick match: {mode}.",
  "match.stop": "Stop",
  "match.refused": "The match attribute cannot be used here. {message}",
  "invite.headline": "{name} invites you to play",
  "invite.mode": {
    one: "{mode}, with 1 ship on a board of {cols}×{rows}.",
    other: "{mode}, with {count} ships on a board of {cols}×{rows}.",
  },
  "invite.mode.planes": {
    one: "{mode}, with 1 plane on a board of {cols}×{rows}.",
    other: "{mode}, with {count} planes on a board of {cols}×{rows}.",
  },
  "invite.ownRules": "Own rules",
  "invite.rated": "It is rated.",
  "invite.signInRated": "This game is rated. Sign in on the server's own site, and open this link again.",
  "invite.signInChallenge": "This game is for {name}. Sign in on the server's own site, and open this link again.",
  "invite.name": "Your name",
  "invite.join": "Join the game",
  "invite.send": "Send this link to a friend",
  "invite.copy": "Copy invite",
  "invite.qr": "The invite as a QR code",
  "waiting.listed": "This game is listed in the hall, where anyone can join it.",
  "waiting.company": "{name} is here.",
  "waiting.anyone": "Waiting for an opponent…",
  "waiting.for": "Waiting for {name}…",
  "waiting.fleet": "{name} is placing…",
  "waiting.fleets": "Fleets are being placed…",
  "waiting.notInvited": "This link is for watching, and is not the invite. To play, ask the host for that.",
  "waiting.cancel": "Cancel",
  "link.watch": "Copy watch link",
  "link.copied": "Link copied.",
  "link.copyByHand": "Copy this link: {link}",
  "board.player": "A registered player",

  "presence.here": "{name} is here",
  "presence.away": "{name} is away",
  "presence.watching": { one: "1 person watching", other: "{count} people watching" },
  "phrases.title": "Say something",
  "phrases.mute": "Mute",
  "phrases.unmute": "Show phrases",
  "said.yours": "You: “{phrase}”",
  "said.theirs": "{name}: “{phrase}”",
  "phrase.hello": "Hello!",
  "phrase.good-luck": "Good luck!",
  "phrase.nice-shot": "Nice shot!",
  "phrase.oops": "Oops!",
  "phrase.so-close": "So close!",
  "phrase.good-game": "Good game!",
  "phrase.thanks": "Thanks!",
  "phrase.one-more": "One more?",
} satisfies Record<string, Sentence>;

export const LOG_STRINGS = {
  "log.title": "Log of shots",
  "notepad.entry": "{cells}: {totals}",
} satisfies Record<string, Sentence>;

export const NOTEPAD_STRINGS = {
  "notepad.title": "Notepad",
  "notepad.help":
    "A number is the salvo that tried the cell. Tap a shaded cell to pencil it as a hit, then as a miss. Pick a salvo to find its cells.",
  "cell.salvo": "salvo {count}",
  "cell.pencilHit": "pencilled as a hit",
  "cell.pencilMiss": "pencilled as a miss",
} satisfies Record<string, Sentence>;

export const ENDING_STRINGS = {
  "result.won": "You win!",
  "result.winner": "{name} wins",
  "result.draw": "It is a draw",
  "result.unmatched": "Nobody came",
  "result.none": "Called off",
  "end.searchAgain": "Search again",
  "end.playComputer": "Play the computer instead",
  "score.yours": "Games won: you {wins}, {other} {losses}",
  "score.theirs": "Games won: {name} {wins}, {other} {losses}",

  "rematch.offer": "Rematch",
  "rematch.solo": "Play again",
  "rematch.accept": "Accept rematch",
  "rematch.decline": "Decline",
  "rematch.withdraw": "Withdraw the offer",
  "rematch.go": "Go to the rematch",
  "rematch.watch": "Watch the rematch",
  "rematch.youOffered": "You have offered {name} a rematch.",
  "rematch.theyOffer": "{name} offers a rematch.",
  "rematch.lapsed": "The offer of a rematch has lapsed.",
  "rematch.youWithdrew": "You withdrew the rematch.",
  "rematch.youDeclined": "You declined the rematch.",
  "rematch.theyWithdrew": "{name} withdrew the rematch.",
  "rematch.theyDeclined": "{name} declined the rematch.",
  "rematch.remembers": "In a rematch, the expert remembers where you hid your ships.",

  "rematch.remembers.planes": "In a rematch, the expert remembers where you hid your planes.",

  "replay.title": "Replay",
  "replay.step": "Shot {step} of {count}",
  "replay.previous": "Previous shot",
  "replay.next": "Next shot",
  "replay.start": "Before the first shot",
  "replay.yours": "You: {shot}",
  "replay.theirs": "{name}: {shot}",
  "replay.best": "{at} had a {odds}% chance, and nothing was better.",
  "replay.wiser": "{at} had a {odds}% chance. {best} was the better shot.",
  "replay.better": "{at} had a {odds}% chance. The best was {best}, at {bestOdds}%.",

  "review.yours": "You: {verdict}",
  "review.theirs": "{name}: {verdict}",
  "review.cheated": "the cheat showed the fleet, so aim and luck are not judged.",
  "review.short": "too few shots to judge.",
  "review.noChoice": "one cell was as good as another, so there is no aim to judge.",
  "review.sharp": "sharp aim, with shots {aim}% as good as the best.",
  "review.good": "good aim, with shots {aim}% as good as the best.",
  "review.fair": "fair aim, with shots {aim}% as good as the best.",
  "review.loose": "loose aim, with shots {aim}% as good as the best.",
  "review.veryLucky": "Very lucky.",
  "review.lucky": "A little lucky.",
  "review.even": "Neither lucky nor unlucky.",
  "review.unlucky": "A little unlucky.",
  "review.veryUnlucky": "Very unlucky.",
  "review.hits": {
    one: "1 hit, where the odds promised {expected}.",
    other: "{count} hits, where the odds promised {expected}.",
  },
  "review.honest": "✓ Fair play: no ship moved, and every result was true.",
  "review.honest.planes": "✓ Fair play: no plane moved, and every result was true.",
  "review.dishonest": "✗ The fair-play check failed. {message}",
} satisfies Record<string, Sentence>;

export const PUZZLE_STRINGS = {
  "puzzle.date": "The puzzle of {day}",
  "puzzle.noPar": "Par is set by the day’s first game.",
  "puzzle.stillOpen": "Its day is over, but it still counts if you finish it now.",
  "puzzle.closed": "It has closed. You can finish it, but it will not count.",
  "puzzle.missed": "The puzzle of {day} closed before you finished it.",
  "puzzle.history": "Days played",
  "puzzle.unsolved": "Not solved",
  "puzzle.par": "Par is {par}.",
  "puzzle.leader": { one: "1 shot", other: "{count} shots" },
  "puzzle.streak": { one: "Your streak is 1 day.", other: "Your streak is {count} days." },
  "puzzle.playNext": "Play today’s puzzle",
} satisfies Record<string, Sentence>;

export const PUZZLE_END_STRINGS = {
  "puzzle.late": "This one did not count, because the puzzle had closed.",
  "puzzle.solved": { one: "Solved in 1 shot", other: "Solved in {count} shots" },
  "puzzle.under": "That is {count} under par, which is {par}.",
  "puzzle.over": "That is {count} over par, which is {par}.",
  "puzzle.level": "That is exactly par.",
  "puzzle.scores": "Today’s scores",
  "puzzle.oldScores": "Scores for {day}",
  "puzzle.plot": "How many games took each number of shots, from {least} to {most}",
  "puzzle.you": "You",
  "puzzle.parMark": "Par",
  "puzzle.rank": "You rank {rank} of {count}.",
  "puzzle.played": "Solved so far: {solved} of {count}.",
  "puzzle.noScores": "The scores cannot be loaded just now.",
  "puzzle.leaders": "Leaders",
  "puzzle.noLeaders": "No player with a handle has solved it yet.",
  "puzzle.next": "The next puzzle opens in {hours}\u00a0h {minutes}\u00a0min.",
  "puzzle.share": "Share",
  "puzzle.copied": "Copied. Paste it into a chat.",
  "puzzle.copyByHand": "Copy these lines",
  "share.title": "Battleship {name} {day}",
  "share.solved": { one: "1 shot", other: "{count} shots" },
  "share.solvedPar": { one: "1 shot, par {par}", other: "{count} shots, par {par}" },
} satisfies Record<string, Sentence>;

/** The names that the server gives, without their numbers. A name with no string here is shown as it is. */
const NAMES = {
  "seat.Computer": "Computer",
  "seat.Player": "Player",
  "ship.Battleship": "Battleship",
  "ship.Boat": "Boat",
  "ship.Carrier": "Carrier",
  "ship.Cruiser": "Cruiser",
  "ship.Destroyer": "Destroyer",
  "ship.Patrol Boat": "Patrol Boat",
  "ship.Plane": "Plane",
  "ship.Seaplane": "Seaplane",
  "ship.Ship": "Ship",
  "ship.Submarine": "Submarine",
  "mode.Classic": "Classic",
  "mode.Streak": "Streak",
  "mode.Salvo": "Salvo",
  "mode.Sea battle": "Sea battle",
  "mode.Duel": "Duel",
  "mode.Ten turns": "Ten turns",
  "mode.Practice": "Practice",
  "mode.Named hits": "Named hits",
  "mode.German": "German",
  "mode.Brazilian": "Brazilian",
  "mode.Planes": "Planes",
  "mode.Three shots": "Three shots",
  "mode.Paper salvo": "Paper salvo",
};

// These calls are marked as pure, so that `embed.js`, which exports none of them, can leave the parts' groups out.

/** What may be said up to a first shot at the computer. A translation of these is downloaded first. */
export const FIRST_STRINGS = /* @__PURE__ */ (() => ({
  ...GAME_SENTENCES,
  ...VARIANT_SENTENCES,
  ...PLAY_STRINGS,
  ...VARIANT_STRINGS,
  ...PLACING_STRINGS,
  ...PUZZLE_STRINGS,
  ...NAMES,
}))();

/** All that a reader of English is shown. */
export const ELEMENT_ENGLISH = /* @__PURE__ */ (() => ({
  ...FIRST_STRINGS,
  ...ENDING_SENTENCES,
  ...ERROR_STRINGS,
  ...MEETING_STRINGS,
  ...LOG_STRINGS,
  ...NOTEPAD_STRINGS,
  ...ENDING_STRINGS,
  ...PUZZLE_END_STRINGS,
}))();

/**
 * The English sentences, by key. The element's `strings` property replaces any of them.
 * @example element.strings = { "turn.yours": "Du bist dran" };
 */
export const STRINGS = /* @__PURE__ */ (() => ({ ...ELEMENT_ENGLISH, ...PROBLEM_STRINGS }))();

export type StringKey = keyof typeof STRINGS;

/** Beside the keys of `STRINGS`, it takes `error.` with any code of the API, and `ship.` with any name of a ship. */
export type Strings = { readonly [Key in StringKey | `error.${string}` | `ship.${string}`]?: Sentence };
