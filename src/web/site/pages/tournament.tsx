import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Link, parseTournamentFragment, tournamentPath } from "../../../client/game/link.ts";
import type { ResultsReply, TournamentClient, TournamentReply, TournamentView } from "../../../client/index.ts";
import { plural } from "../../../domain/format/text.ts";
import { isStorageBlocked, recall, remember } from "../../element/seat-storage.ts";
import { type Account, api, useAccount } from "../account.ts";
import { describeError, useAction, useHash, useIsVisible, useLoad, useTitle } from "../hooks.ts";
import { gameHref, Handle, Problem, showPage, titleOf } from "../parts.tsx";
import { Results } from "../results.tsx";
import { isKeyUnsaved, SaveYourKey } from "../sign-in.tsx";
import { Controls } from "../tournament/controls.tsx";
import { NextGame } from "../tournament/next-game.tsx";
import { Overview } from "../tournament/overview.tsx";
import { CrossTable, Standings } from "../tournament/standings.tsx";

/** Bots end many games a second, and nobody reads a table that fast. */
const REDRAW_MS = 1000;
const RESULTS_SHOWN = 10;
const GONE = {
  not_found: "There is no such tournament. It may have expired, or the link may be cut short.",
  bad_invite: "This invite does not work. Ask the organizer for the whole link.",
};

function TournamentPage(): VNode {
  const account = useAccount();
  const link = parseTournamentFragment(useHash());
  const [, redraw] = useState({});
  return (
    <div class="stack tournament">
      {account && isKeyUnsaved() && <SaveYourKey secret={account.key} onSaved={() => redraw({})} />}
      {link ? <Tournament key={link.id} link={link} account={account} /> : <Overview account={account} />}
    </div>
  );
}

function Tournament({ link, account }: { readonly link: Link; readonly account: Account | undefined }): VNode {
  const { id } = link;
  const cup = api.tournament(id);
  const { run, error: refusal } = useAction();
  const [replied, setReplied] = useState<TournamentView>();
  // A hidden tab reads nothing, so that it does not keep the tournament's object awake.
  const { value, error } = useLoad<[TournamentView, ResultsReply]>(
    async (show, signal) => {
      let results: ResultsReply = { results: [], next: null };
      let played = 0;
      for await (const { tournament } of cup.follow({ signal })) {
        if (tournament.played !== played)
          results = await cup.results({ limit: RESULTS_SHOWN, signal }).catch(() => results);
        played = tournament.played;
        show([tournament, results]);
        await new Promise((resolve) => setTimeout(resolve, REDRAW_MS));
      }
    },
    [id],
    !useIsVisible(),
  );
  const tournament = replied && replied.version > (value?.[0].version ?? 0) ? replied : value?.[0];
  const isOrganizer = account !== undefined && account.handle === tournament?.organizer;
  const invite = useInvite(link, isOrganizer ? account : undefined);
  useTitle(`${tournament?.name ?? "Tournament"} · Battleship`);
  if (!tournament || !value) return <Problem>{error ? describeError(error, GONE) : ""}</Problem>;

  const { name, status, preset, games, rules, organizer, played, total, live, playing, standings } = tournament;
  const send = (command: (client: TournamentClient) => Promise<TournamentReply>): void =>
    run(async () => account && setReplied((await command(account.me.tournament(id))).tournament), GONE);
  const isEntrant = standings.some(({ player }) => player === account?.handle);
  return (
    <>
      {account && isEntrant && status !== "open" && <NextGame account={account} tournament={id} />}
      <div>
        <h2>
          <bdi>{name}</bdi> <small class="tag">{status}</small>
        </h2>
        <p class="note">
          {titleOf(preset)}, {plural(games, "game")} a pair, {plural(rules.turnSeconds ?? 0, "second")} a move. Run by{" "}
          <Handle handle={organizer} />
        </p>
      </div>
      <Controls tournament={tournament} account={account} invite={invite} send={send} />
      <Problem>{refusal}</Problem>
      {status !== "open" && (
        <label class="row progress">
          <progress value={played} max={total || 1} />
          {played} of {plural(total, "game")} played
        </label>
      )}
      <Standings
        tournament={tournament}
        own={account?.handle}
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
          <Results first={value[1]} more={(before) => cup.results({ before })} />
        </>
      )}
    </>
  );
}

/** The link's, which is then kept for coming back and taken out of the address bar, or else the organizer's own. */
function useInvite({ id, invite }: Link, organizer: Account | undefined): string | undefined {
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

showPage(TournamentPage);
