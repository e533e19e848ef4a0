import { type Fleet, type FleetChoice, invalidFleet, parseFleet } from "../fleet/fleet.ts";
import { accept, type Result, refuse } from "../result.ts";
import { MAX_DEPLOYMENTS, withRuleDefaults } from "../rules/rules.ts";
import type { StoredSettings } from "../rules/settings.ts";
import type { Fact } from "./facts.ts";
import { type Game, isReady, isSolo, needsFleet, type Seal } from "./game.ts";
import { finishedFact, win } from "./outcome.ts";
import { checkPhase } from "./phase.ts";
import { otherSeat, type SeatIndex } from "./seat.ts";

/** The rules' only source of chance. */
export interface Dealer {
  drawFleet(game: Game, seat: SeatIndex): Fleet;
  seal(fleet: Fleet): Seal;
}

export interface Join {
  readonly name: string;
  readonly fleet: unknown;
  /** The handle of a registered player. */
  readonly player?: string;
}

export function decideJoin(game: Game, seat: SeatIndex, { name, fleet, player }: Join, dealer: Dealer): Result<Fact[]> {
  if (game.seats[seat]) return refuse("game_full", "Both seats are taken. You can still watch.");
  const wrongPhase = checkPhase(game, "join", "waiting");
  if (wrongPhase) return wrongPhase;
  const joined: Fact = { type: "joined", seat, name, ...(player && { player }) };
  if (!needsFleet(game, seat)) return accept([joined]);

  const choice = parseOpeningFleet(fleet, game.settings);
  if (!choice.ok) return choice;
  return accept(choice.value === "later" ? [joined] : [joined, ...deploy(game, seat, choice.value, dealer)]);
}

/** The fleet that comes with taking a seat. */
export function parseOpeningFleet(input: unknown, { rules, opponent }: StoredSettings): Result<FleetChoice> {
  const choice = parseFleet(input, withRuleDefaults(rules));
  const tooLate = choice.ok && choice.value === "later" && opponent === "none";
  return tooLate ? invalidFleet(`A solo game needs its fleet at once. Send "random" or a layout.`) : choice;
}

export function decideDeployment(game: Game, seat: SeatIndex, fleet: unknown, dealer: Dealer): Result<Fact[]> {
  const wrongPhase = checkPhase(game, "deploy", "waiting", "placing");
  if (wrongPhase) return wrongPhase;
  const occupant = game.seats[seat];
  if (!occupant) return refuse("wrong_phase", "Take your seat first, by asking the previous game for the rematch.");
  if (occupant.deployments >= MAX_DEPLOYMENTS) {
    return refuse("not_allowed", `A seat may deploy ${MAX_DEPLOYMENTS} times. Your last fleet stands.`);
  }

  const choice = parseFleet(fleet, game.settings.rules);
  if (!choice.ok) return choice;
  if (choice.value === "later") return invalidFleet(`"later" deploys nothing. Send "random" or a layout.`);
  return accept(deploy(game, seat, choice.value, dealer));
}

function deploy(game: Game, seat: SeatIndex, choice: Fleet | "random", dealer: Dealer): Fact[] {
  const fleet = choice === "random" ? dealer.drawFleet(game, seat) : choice;
  const ownFleet = isSolo(game) && choice !== "random" && !game.settings.puzzle;
  const facts: Fact[] = [{ type: "deployed", seat, fleet, ...dealer.seal(fleet), ...(ownFleet && { ownFleet }) }];
  if (!isReady(game, otherSeat(seat))) return facts;
  facts.push({ type: "started", turn: game.settings.first });
  if (fleet.length === 0) facts.push(finishedFact(win(otherSeat(seat), "sunk")));
  return facts;
}
