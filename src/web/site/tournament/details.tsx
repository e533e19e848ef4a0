// One tournament as it goes: the visitor's own game, the controls, the standings and the replays.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Link, tournamentPath } from "../../../client/game/link.ts";
import type { ResultsReply, TournamentClient, TournamentReply, TournamentView } from "../../../client/index.ts";
import { describeRules } from "../../../domain/format/commentary.ts";
import { plural } from "../../../domain/format/text.ts";
import { isStorageBlocked, recall, remember } from "../../element/seat-storage.ts";
import { KeyReminder } from "../account/save-your-key.tsx";
import type { SignedInPlayer } from "../account/signed-in.ts";
import { gameHref } from "../games/screen.ts";
import { Handle } from "../players/names.tsx";
import { Results } from "../players/results.tsx";
import { api } from "../server.ts";
import { Problem } from "../ui/controls.tsx";
import { describeError } from "../ui/errors.ts";
import { useAction, useIsVisible, useLoad, useTitle } from "../ui/hooks.ts";
import { titleOf } from "../ui/words.ts";
import { Controls } from "./controls.tsx";
import { NextGame } from "./next-game.tsx";
import { hasGamesToCome, noticeFor } from "./notice.ts";
import { CrossTable, Standings } from "./standings.tsx";

/** Bots end many games a second, and nobody reads a table that fast. */
const REDRAW_MS = 1000;
const RESULTS_SHOWN = 10;
const GONE = {
  not_found: "There is no such tournament. It may have expired, or the link may be cut short.",
  bad_invite: "This invite does not work. Ask the organizer for the whole link.",
};

export function TournamentDetails({
  link,
  player,
}: {
  readonly link: Link;
  readonly player: SignedInPlayer | undefined;
}): VNode {
  const { id } = link;
  const watcher = api.tournament(id);
  const { run, error: refusal, clear } = useAction();
  const [replied, setReplied] = useState<TournamentView>();
  // A hidden tab reads nothing, so that it does not keep the tournament's object awake.
  const { value, error } = useLoad<[TournamentView, ResultsReply]>(
    async (show, signal) => {
      let results: ResultsReply = { results: [], next: null };
      let played = 0;
      for await (const { tournament } of watcher.follow({ signal })) {
        if (tournament.played !== played)
          results = await watcher.results({ limit: RESULTS_SHOWN, signal }).catch(() => results);
        played = tournament.played;
        show([tournament, results]);
        await new Promise((resolve) => setTimeout(resolve, REDRAW_MS));
      }
    },
    [id],
    !useIsVisible(),
  );
  const tournament = replied && replied.version > (value?.[0].version ?? 0) ? replied : value?.[0];
  const isOrganizer = player !== undefined && player.handle === tournament?.organizer;
  const invite = useInvite(link, isOrganizer ? player : undefined);
  useTitle(`${tournament?.name ?? "Tournament"} · Battleship`);
  // A refusal, such as that there is no pair to play yet, is about the tournament as it then stood.
  useEffect(clear, [tournament?.status, tournament?.standings.length]);
  const notice = tournament && noticeFor(tournament, player?.handle);
  useEffect(() => {
    if (notice) scrollTo(0, 0);
  }, [notice]);
  if (!tournament || !value) return <Problem>{error ? describeError(error, GONE) : ""}</Problem>;

  const { name, status, preset, games, rules, organizer, played, total, live, playing, standings } = tournament;
  const send = (command: (client: TournamentClient) => Promise<TournamentReply>): void =>
    run(async () => player && setReplied((await command(player.me.tournament(id))).tournament), GONE);
  const isEntrant = standings.some((row) => row.player === player?.handle);
  return (
    <>
      {notice && (
        <p class="card notable" role="status">
          <strong>{notice}</strong>
        </p>
      )}
      {player && isEntrant && status !== "open" && (
        <NextGame player={player} tournament={id} hasMore={hasGamesToCome(tournament, player.handle)} />
      )}
      <KeyReminder />
      <div>
        <h2>
          <bdi>{name}</bdi> <small class="tag">{status}</small>
        </h2>
        <p class="note">
          {titleOf(preset)}, {plural(games, "game")} a pair. Run by <Handle handle={organizer} />
        </p>
        <p class="note">{describeRules({ rules, opponent: "human" })}</p>
      </div>
      <Controls tournament={tournament} player={player} invite={invite} send={send} />
      <Problem>{refusal}</Problem>
      {status !== "open" && (
        <label class="row progress">
          <progress value={played} max={total || 1} />
          {played} of {plural(total, "game")} played
        </label>
      )}
      <Standings
        tournament={tournament}
        own={player?.handle}
        onRemove={isOrganizer && status !== "finished" ? (handle) => send((client) => client.leave(handle)) : undefined}
      />
      {live.length > 0 && (
        <>
          <h3>Watch now</h3>
          <div class="row">
            {live.map((game, index) => (
              <a key={game} class="button" href={gameHref(game)}>
                {playing[index].join(" against ")}
              </a>
            ))}
          </div>
        </>
      )}
      {played > 0 && (
        <>
          <h3>Who beat whom</h3>
          <CrossTable tournament={tournament} />
          <h3>Replays</h3>
          <Results first={value[1]} more={(before) => watcher.results({ before })} />
        </>
      )}
    </>
  );
}

/** The organizer's invite comes from the server. Anyone else's comes in the link, and is moved from there to storage. */
function useInvite({ id, invite }: Link, organizer: SignedInPlayer | undefined): string | undefined {
  const name = `battleship invite ${id}`;
  useEffect(() => {
    if (!invite) return;
    remember(name, invite);
    if (!isStorageBlocked()) history.replaceState(null, "", tournamentPath({ id }));
  }, [invite]);
  const { value: own } = useLoad<string | undefined>(
    async (show, signal) =>
      show(
        (await organizer?.me.tournaments({ signal }))?.tournaments.find((each) => each.id === id)?.invite ?? undefined,
      ),
    [organizer],
  );
  return own ?? invite ?? recall<string>(name);
}
