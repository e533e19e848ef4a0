import { formatCell, parseCell } from "../../domain/board/cell.ts";
import { parseFleet } from "../../domain/fleet/fleet.ts";
import type { Command } from "../../domain/game/decide.ts";
import { refuse } from "../../domain/result.ts";
import type { Rules } from "../../domain/rules/rules.ts";
import type { Failure } from "../../protocol/problems.ts";

export const KEY_REUSED: Failure = refuse(
  "idempotency_conflict",
  "This idempotency key was used for a different command. Use a fresh key for each command.",
);

/** The same text for every spelling of one command. It is stored, so it belongs to the storage format. */
export function fingerprint(command: Command, rules: Rules): string {
  switch (command.type) {
    case "fire":
      return `fire ${command.cells.map((input) => canonicalCell(input, rules)).join()}`;
    case "deploy":
      return `deploy ${canonicalFleet(command.fleet, rules)}`;
    case "join":
      return `join ${canonicalFleet(command.fleet, rules)} ${command.name}`;
    case "say":
      return `say ${command.phrase}`;
    default:
      return command.type;
  }
}

// Bad input is never stored, so all of it can share one spelling.
function canonicalCell(input: unknown, rules: Rules): string {
  const cell = parseCell(input, rules);
  return cell.ok ? formatCell(cell.value) : "?";
}

function canonicalFleet(input: unknown, rules: Rules): string {
  const fleet = parseFleet(input, rules);
  if (!fleet.ok) return "?";
  return typeof fleet.value === "string" ? fleet.value : fleet.value.map(({ cells }) => cells.join()).join("|");
}

/** A player's keys are theirs alone, so another caller who picks the same one is not given their seat. */
export function scopedKey(
  key: string | undefined,
  player: { readonly handle: string } | undefined,
): string | undefined {
  // No header can hold a newline, so no anonymous key is the same as this.
  return key !== undefined && player ? `${player.handle}\n${key}` : key;
}
