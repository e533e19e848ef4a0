import { BattleshipError, type GameClient, type GameView } from "../../client/node.ts";
import { matchName } from "../../domain/input/names.ts";
import type { Terminal } from "../terminal.ts";
import { SAY, sayPhrase } from "./company.ts";
import { explainRules, type Narrator } from "./narrator.ts";
import { describeNotation, parseMove, showCell, tidy } from "./notation.ts";

export interface Turn {
  readonly terminal: Terminal;
  readonly narrator: Narrator;
  readonly game: GameView;
  readonly seat: GameClient;
  /** Settles if the game moves on meanwhile, as when the opponent concedes. */
  readonly changed: Promise<void>;
}

/** Asks until the game has changed. */
export async function takeTurn(turn: Turn): Promise<void> {
  const { terminal, narrator, game, changed } = turn;
  const { notation } = narrator.look;
  const cells = game.shotsDue > 1 ? `${game.shotsDue} shots` : "shot";
  const clock = game.deadline ? `, ${Math.round((Date.parse(game.deadline) - Date.parse(game.now)) / 1000)} s` : "";
  const question = `${narrator.nameOf(game, game.turn ?? 0)}, your ${cells} (${describeNotation(notation)}${clock}):`;
  for (;;) {
    const line = await terminal.ask(question, changed);
    try {
      if (line === undefined || (await runLine(tidy(line), turn))) return;
    } catch (error) {
      if (!(error instanceof BattleshipError) || error.code === "not_found" || error.code === "unauthorized")
        throw error;
      if (error.code === "game_over" || error.code === "not_your_turn") return;
      terminal.say(
        error.status < 500 ? error.message.replace(/^[A-Z]\d+\b/, (at) => showCell(at, notation)) : error.message,
      );
    }
  }
}

/** Carries out one typed line, which is a move or a command, and says whether the game may have changed. */
async function runLine(text: string, { terminal, narrator, game, seat }: Turn): Promise<boolean> {
  if (SAY.test(text)) return sayPhrase(text, seat, terminal).then(() => true);
  const command = matchName(text, ["concede", "cheat", "hint", "help", "?"]);
  if (command === "concede") return seat.concede().then(() => true);
  if (command === "help" || command === "?") explainRules(terminal, game);
  else if (command && !game.rules[command === "hint" ? "hints" : "cheat"]) {
    const remedy =
      game.opponent === "human"
        ? "Not against a person."
        : `Start one with --${command === "hint" ? "hints" : "cheat"}.`;
    terminal.say(`This game does not allow a ${command}. ${remedy}`);
  } else if (command === "hint") narrator.advise(await seat.hint());
  else if (command === "cheat") return seat.cheat().then(() => true);
  else {
    const move = parseMove(text, game.shotsDue, narrator.look.notation);
    if (move.ok) return seat.salvo(move.value).then(() => true);
    terminal.say(move.detail);
  }
  return false;
}
