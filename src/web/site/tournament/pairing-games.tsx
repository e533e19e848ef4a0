import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameResult, TournamentView } from "../../../client/index.ts";
import type { Pair } from "../../../domain/game/seat.ts";
import { gameHref } from "../games/screen.ts";
import { Results } from "../players/results.tsx";
import { api } from "../server.ts";
import { Problem } from "../ui/controls.tsx";
import { describeError } from "../ui/errors.ts";
import { useLoad } from "../ui/hooks.ts";
import { say } from "../words/say.ts";
import type { Row } from "./notice.ts";

interface PairingGamesProps {
  readonly tournament: TournamentView;
  readonly rows: Pair<Row>;
  readonly onClose: () => void;
}

/** The games of one pairing of a knockout: those to watch, and those to replay. */
export function PairingGames({ tournament, rows, onClose }: PairingGamesProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const { value: results, error } = useLoad<GameResult[]>(
    async (show, signal) => show(await resultsOf(tournament.id, rows, signal)),
    [rows[0].played + rows[1].played],
  );
  const title = say("cup.pair", { first: rows[0].name, second: rows[1].name });
  return (
    <dialog class="card" ref={dialog} aria-label={title} onClose={onClose}>
      <div class="stack">
        <h3>{title}</h3>
        <div class="row">
          {liveGamesOf(tournament, rows).map((game) => (
            <a key={game} class="button primary" href={gameHref(game)}>
              {say("cup.watch")}
            </a>
          ))}
        </div>
        {results && <Results first={{ results, next: null }} more={() => Promise.reject()} />}
        <Problem>{error ? describeError(error) : ""}</Problem>
        <button type="button" onClick={() => dialog.current?.close()}>
          {say("cup.close")}
        </button>
      </div>
    </dialog>
  );
}

export function liveGamesOf({ live, playingHandles }: TournamentView, rows: Pair<Row | null>): string[] {
  return live.filter((_, game) => rows.every((row) => row && playingHandles[game].includes(row.player)));
}

/** Two entrants meet once in a knockout, so every game between them is of this pairing. */
async function resultsOf(id: string, rows: Pair<Row>, signal: AbortSignal): Promise<GameResult[]> {
  const [player] = rows.flatMap((row) => row.player ?? row.level ?? []);
  const isOfPair = ({ seats }: GameResult): boolean =>
    rows.every((row) => seats.some((seat) => seat.player === row.player && seat.level === row.level));
  const found: GameResult[] = [];
  for (let before: string | undefined; player; ) {
    const { results, next } = await api.tournament(id).results({ player, before, limit: 100, signal });
    found.push(...results.filter(isOfPair));
    if (next === null) break;
    before = next;
  }
  return found;
}
