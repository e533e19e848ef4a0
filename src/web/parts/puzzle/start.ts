// The way into a daily puzzle. It is shown before its first shot, and its game is made only then.
import type { BattleshipError, CreateRequest, GameView, Rules } from "../../../client/index.ts";
import { closeOf, DAILY, PUZZLE_NAME, PUZZLE_PRESETS } from "../../../competition/puzzle.ts";
import { type Attributes, isRated } from "../../element/attributes.ts";
import { onStorageChange, savedSeat, savedSeats, setSeatAside } from "../../element/seat-storage.ts";
import type { Session } from "../../element/session.ts";
import type { Stage } from "../../element/stage.ts";
import { trouble } from "../../element/trouble.ts";
import { choosePuzzle, dayOf, localDay } from "./days.ts";

/** A puzzle, on all of its days. */
export interface Series {
  readonly name: string;
  readonly preset: string;
}

/** The day of a puzzle that the visitor left unfinished until it closed, for the session that is shown in its place. */
export const missedDays = new WeakMap<Session, string>();

/** The puzzle that the attributes name. It throws if they would make it another game than everybody else's. */
export function seriesOf(attributes: Attributes): Series {
  const tidy = (text = ""): string => text.trim().toLowerCase();
  const name = tidy(attributes.puzzle) || DAILY;
  const preset = tidy(attributes.preset).replace(/[\s_]+/g, "-") || "classic";
  const misfit = [
    (["rules", "level", "fleet", "seed"] as const).find((each) => tidy(attributes[each])),
    attributes.match !== undefined && "match",
    isRated(attributes) && "rated",
    !/^(none)?$/.test(tidy(attributes.opponent)) && "opponent",
  ].find(Boolean);
  if (misfit) throw trouble("attribute.puzzleMisfit", { name: misfit });
  if (!PUZZLE_NAME.test(name)) throw trouble("attribute.puzzle");
  if (!PUZZLE_PRESETS.includes(preset as never))
    throw trouble("attribute.puzzlePreset", { preset, presets: PUZZLE_PRESETS.join(", ") });
  return { name, preset };
}

/** With `wanted`, it is today's puzzle of that series, even if an earlier one is unfinished. */
export async function offerPuzzle(stage: Stage, signal: AbortSignal, wanted?: Series): Promise<void> {
  const { server } = stage;
  const { name, preset } = wanted ?? seriesOf(stage.attributes);
  const [{ now }, { presets }, mine] = await Promise.all([
    server.call("GET /puzzles/{name}/{preset}/{day}", { params: [name, preset, "today"], signal }),
    server.call("GET /presets", { signal }),
    server.seating.puzzles?.(name, preset),
    stage.askServer(),
  ]);
  const skew = Date.parse(now) - Date.now();
  const today = (): string => localDay(Date.now() + skew);
  const choose = (): ReturnType<typeof choosePuzzle> => {
    const seats = savedSeats(server.shelf).filter((seat) => !wanted || dayOf(seat) === today());
    return choosePuzzle(seats, `${name}/${preset}`, Date.now() + skew);
  };
  // A player has one attempt a day, so asking for the game again gives them the seat that they have.
  const takeSeat = (day: string): Promise<GameView> =>
    server.keep(server.seating.create({ puzzle: name, preset, day } as CreateRequest), {
      puzzle: `${name}/${preset}/${day}`,
    });

  const { seat, missed } = choose();
  const attempt = mine?.attempts.find(({ day }) => day === today());
  if (attempt && !savedSeat(server.shelf, attempt.game).token) await takeSeat(attempt.day);
  if (attempt) return stage.open({ id: attempt.game }, signal);
  if (seat) {
    return stage.open({ id: seat.id }, signal).catch((error: BattleshipError) => {
      if (error.code !== "not_found" || signal.aborted) throw error;
      setSeatAside(seat);
      return offerPuzzle(stage, signal, wanted);
    });
  }
  if (!stage.mayCreate) throw trouble("error.createKey", {}, "unauthorized");

  const rules = presets.find((each) => each.name === preset)?.rules as Rules;
  const blank = blankPuzzle({ name, preset }, rules, today(), Date.now() + skew);
  const session = await stage.showRecord({ game: blank, events: [] }, signal);
  if (missed) missedDays.set(session, dayOf(missed));
  const stopReading = onStorageChange(() => session.begin && choose().seat && stage.retry());
  signal.addEventListener("abort", stopReading);
  const firstShot = await new Promise<string>((resolve) => session.change(() => (session.begin = resolve)));
  session.begin = undefined;
  session.change(() => (session.busy = true));

  // The day is read again, since the page may have been open over midnight.
  const game = await takeSeat(today());
  // A player who has just begun this puzzle elsewhere gets that game back, and must see it before they fire.
  const isNew = game.status === "playing" && !game.seats[0]?.hits && !game.seats[0]?.misses;
  return isNew ? stage.enter(game, signal, { firstShot }) : stage.open({ id: game.id }, signal);
}

/** It stands in for the game that does not exist yet, and has only the fields that the views read. */
function blankPuzzle({ name, preset }: Series, rules: Rules, day: string, now: number): GameView {
  const { ships, shotLimit } = rules;
  return {
    status: "playing",
    preset,
    rules: { ...rules, turn: "alternate", report: "shot", salvoSize: null },
    opponent: "none",
    puzzle: { name, day, closesAt: new Date(closeOf(day)).toISOString() },
    now: new Date(now).toISOString(),
    you: 0,
    turn: 0,
    seats: [{ shotsLeft: shotLimit }, { board: { ships, shipsLeft: ships.length } }],
  } as unknown as GameView;
}
