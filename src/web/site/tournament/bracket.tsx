// A knockout's bracket. The markup is a list for each round, and tournament.css lays it out as a tree.
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TournamentView } from "../../../client/index.ts";
import { byRound, isKnown, type Pairing } from "../../../competition/tournaments/bracket.ts";
import { pairingsShown } from "../../../competition/tournaments/view.ts";
import { mapSeats, SEATS } from "../../../domain/game/seat.ts";
import { say } from "../words/say.ts";
import { FullScreen } from "./full-screen.tsx";
import { type Row, rowAtSeed } from "./notice.ts";
import { liveGamesOf, PairingGames } from "./pairing-games.tsx";

const LAST_ROUNDS = ["cup.round.final", "cup.round.semi", "cup.round.quarter"] as const;
/** With more rounds than this, a wide screen shows the two halves facing each other, so that all of it fits. */
const MOST_ROUNDS_ONE_WAY = 4;

interface BracketProps {
  readonly tournament: TournamentView;
  readonly own: Row | undefined;
}

export function Bracket({ tournament, own }: BracketProps): VNode {
  const pairings = pairingsShown(tournament);
  const rounds = byRound(pairings);
  const [opened, setOpened] = useState<number>();
  const ownPairing = pairings.findLast(({ seeds }) => seeds.includes(Number(own?.seed) - 1));
  const frame = useRef<HTMLElement>(null);
  useLayoutEffect(() => centre(frame.current), [ownPairing?.number]);
  const openedSeeds = opened === undefined ? undefined : pairings[opened].seeds;
  return (
    <div class={rounds.length > MOST_ROUNDS_ONE_WAY ? "projected two-way" : "projected"}>
      <div class="row spread">
        <h3>{say("cup.bracket")}</h3>
        <FullScreen />
      </div>
      <section
        class="card bracket"
        aria-label={say("cup.bracket")}
        ref={frame}
        style={{ "--rounds": rounds.length, "--half": rounds[0].length / 2 }}
      >
        {rounds.map((round, number) => {
          const key = LAST_ROUNDS[rounds.length - 1 - number];
          const title = key ? say(key) : say("cup.round", { number: number + 1 });
          return (
            <div key={number} class="round" style={{ "--round": number, "--span": 2 ** number }}>
              <h4>{title}</h4>
              {round.length > 1 && (
                <p class="mirrored" aria-hidden="true">
                  {title}
                </p>
              )}
              {round.map((pairing, index) => (
                <div
                  key={index}
                  class={round.length > 1 && 2 * index >= round.length ? "branch mirrored" : "branch"}
                  style={{ "--index": index }}
                >
                  <PairingBox
                    tournament={tournament}
                    pairing={pairing}
                    isOwn={pairing === ownPairing}
                    onOpen={() => setOpened(pairing.number)}
                  />
                </div>
              ))}
            </div>
          );
        })}
      </section>
      {openedSeeds && isKnown(openedSeeds) && (
        <PairingGames
          tournament={tournament}
          rows={mapSeats((side) => rowAtSeed(tournament, openedSeeds[side]))}
          onClose={() => setOpened(undefined)}
        />
      )}
    </div>
  );
}

interface PairingProps {
  readonly tournament: TournamentView;
  readonly pairing: Pairing;
  readonly isOwn: boolean;
  readonly onOpen: () => void;
}

function PairingBox({ tournament, pairing, isOwn, onOpen }: PairingProps): VNode {
  const { seeds, wins, winner, isBye } = pairing;
  const rows = mapSeats((side) => (seeds[side] === null ? null : rowAtSeed(tournament, seeds[side])));
  const isLive = winner === null && liveGamesOf(tournament, rows).length > 0;
  const classes = ["pairing", isOwn && "own", isBye && "bye", isLive && "live"].filter(Boolean).join(" ");
  const lines = SEATS.map((side) => (
    <span key={side} class={winner === null ? "line" : winner === side ? "line won" : "line lost"}>
      <bdi title={rows[side]?.name}>{rows[side]?.name ?? (isBye ? say("cup.bye") : "…")}</bdi>{" "}
      {isKnown(seeds) && <span>{wins[side]} </span>}
    </span>
  ));
  return isKnown(seeds) ? (
    <button
      type="button"
      class={classes}
      aria-haspopup="dialog"
      title={isLive ? say("cup.live") : undefined}
      onClick={onOpen}
    >
      {lines}
    </button>
  ) : (
    <div class={classes}>{lines}</div>
  );
}

/** Scrolls the bracket to the visitor's own pairing. `scrollIntoView` would move the page too, away from their game. */
function centre(frame: HTMLElement | null): void {
  const own = frame?.querySelector(".own")?.getBoundingClientRect();
  if (!frame || !own) return;
  const { left, top, width, height } = frame.getBoundingClientRect();
  frame.scrollBy(own.left - left + (own.width - width) / 2, own.top - top + (own.height - height) / 2);
}
