// One tournament as it goes: what is next for the visitor, their own game, the controls, the standings and the replays.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Link, tournamentPath } from "../../../client/game/link.ts";
import type {
  BattleshipError,
  ResultsReply,
  TournamentClient,
  TournamentReply,
  TournamentView,
} from "../../../client/index.ts";
import { standingsCsv } from "../../../competition/tournaments/standings-csv.ts";
import { describeRules } from "../../../domain/words/describe.ts";
import { isStorageBlocked, recall, remember } from "../../element/seat-storage.ts";
import { KeyReminder } from "../account/save-your-key.tsx";
import type { SignedInPlayer } from "../account/signed-in.ts";
import { gameHref } from "../games/screen.ts";
import { Handle } from "../players/names.tsx";
import { Results } from "../players/results.tsx";
import { api } from "../server.ts";
import { Problem } from "../ui/controls.tsx";
import { describeError, describeFailure } from "../ui/errors.ts";
import { useAction, useIsVisible, useLoad, useTitle } from "../ui/hooks.ts";
import { modeOf } from "../words/format.ts";
import { say } from "../words/say.ts";
import { Bracket } from "./bracket.tsx";
import { Controls } from "./controls.tsx";
import { NextGame } from "./next-game.tsx";
import { hasGamesToCome, noticeFor, opponentsOf, rowOf } from "./notice.ts";
import { Podium } from "./podium.tsx";
import { withShownNames } from "./shown-names.ts";
import { Standings } from "./standings.tsx";

/** Bots end many games a second, and nobody reads a table that fast. */
const REDRAW_MS = 1000;
const RESULTS_SHOWN = 10;

interface DetailsProps {
  readonly link: Link;
  readonly player: SignedInPlayer | undefined;
}

export function TournamentDetails({ link, player }: DetailsProps): VNode {
  const { id } = link;
  const { run, error: refusal, clear } = useAction();
  const [replied, setReplied] = useState<TournamentView>();
  const { followed, results, failure, error } = useTournament(id);
  const newest = replied && replied.version > (followed?.version ?? 0) ? replied : followed;
  const tournament = newest && withShownNames(newest);
  const isOrganizer = player !== undefined && player.handle === tournament?.organizer;
  const invite = useInvite(link, isOrganizer ? player : undefined);
  useTitle(tournament?.name ?? say("cup.title"));
  // A refusal, such as that there is no pair to play yet, is about the tournament as it then stood.
  useEffect(clear, [tournament?.status, tournament?.standings.length]);
  const notice = tournament && noticeFor(tournament, { handle: player?.handle, hasInvite: invite !== undefined }, say);
  const own = tournament && rowOf(tournament, player?.handle);
  const isPlaying = tournament && own && !own.withdrawn && opponentsOf(tournament, own.player).length > 0;
  const hasMore = Boolean(tournament && own && hasGamesToCome(tournament, own));
  // Somebody who is watching further down must not miss that they are out, or that it is over.
  useEffect(() => {
    if (notice && !hasMore) scrollTo(0, 0);
  }, [notice]);
  const gone = { not_found: say("cup.gone"), bad_invite: say("cup.badInvite") };
  const problem = (
    <Problem>{error ? describeError(error, gone) : failure && describeFailure(failure, say("cup.offline"))}</Problem>
  );
  if (!newest || !tournament) return problem;

  const { status, played, total, bracket } = tournament;
  const send = (command: (client: TournamentClient) => Promise<TournamentReply>): void =>
    run(async () => player && setReplied((await command(player.me.tournament(id))).tournament), {
      ...gone,
      wrong_phase: say(status === "open" && isOrganizer ? "cup.noPair" : "cup.shut.started"),
    });
  const card = notice && (
    <p class="card notable" role="status">
      <strong>{notice}</strong>
    </p>
  );
  return (
    <>
      {problem}
      {/* During a game the board comes first, since a phone has no room for anything above it. */}
      {!isPlaying && card}
      {player && own && status !== "open" && <NextGame player={player} tournament={id} hasMore={hasMore} />}
      {isPlaying && card}
      <KeyReminder />
      <Heading tournament={tournament} />
      <Controls tournament={tournament} player={player} invite={invite} send={send} />
      <Problem>{refusal}</Problem>
      {status === "finished" && <Podium tournament={tournament} />}
      {status !== "open" && (
        <label class="row progress">
          <progress value={played} max={total || 1} />
          {say("cup.progress", { played, count: total })}
        </label>
      )}
      {bracket && <Bracket tournament={tournament} own={own} />}
      <Standings
        tournament={tournament}
        own={player?.handle}
        onRemove={isOrganizer && status !== "finished" ? (handle) => send((client) => client.leave(handle)) : undefined}
      />
      {played > 0 && (
        <button type="button" onClick={() => downloadCsv(newest)}>
          {say("cup.csv")}
        </button>
      )}
      <LiveGames tournament={tournament} />
      {played > 0 && (
        <>
          <h3>{say("cup.replays")}</h3>
          <Results first={results} more={(before) => api.tournament(id).results({ before })} />
        </>
      )}
    </>
  );
}

function Heading({ tournament }: { readonly tournament: TournamentView }): VNode {
  const { name, status, format, games, rules, organizer, organizerName } = tournament;
  return (
    <div>
      <h2>
        <bdi>{name}</bdi> <small class="tag">{say(`cup.status.${status}`)}</small>
      </h2>
      <p class="note">
        {say(`cup.about.${format}`, { mode: modeOf(tournament), count: games })}{" "}
        {say.pieces("cup.organizer", { name: <Handle handle={organizer} name={organizerName} /> })}
      </p>
      <p class="note">{describeRules({ rules, opponent: "human" }, say.about(rules))}</p>
    </div>
  );
}

function LiveGames({ tournament: { live, playing } }: { readonly tournament: TournamentView }): VNode | null {
  return live.length === 0 ? null : (
    <>
      <h3>{say("cup.watch")}</h3>
      <div class="row">
        {live.map((game, index) => (
          <a key={game} class="button" href={gameHref(game)}>
            {say("cup.pair", { first: playing[index][0], second: playing[index][1] })}
          </a>
        ))}
      </div>
    </>
  );
}

/** Without the byte order mark, Excel garbles every name that is not in plain ASCII. */
function downloadCsv(tournament: TournamentView): void {
  const href = URL.createObjectURL(new Blob(["\uFEFF", standingsCsv(tournament)], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: `${tournament.name}.csv` }).click();
}

interface Followed {
  readonly followed?: TournamentView;
  /** The newest few. */
  readonly results: ResultsReply;
  /** It is there while the server is not answering. */
  readonly failure?: Partial<BattleshipError>;
}

/** A hidden tab reads nothing, so that it does not keep the tournament's object awake. */
function useTournament(id: string): Followed & { readonly error: unknown } {
  const { value = { results: { results: [], next: null } }, error } = useLoad<Followed>(
    async (show, signal) => {
      const client = api.tournament(id);
      let { followed, results }: Followed = value;
      const onConnection = (isConnected: boolean, error?: BattleshipError): void =>
        show({ followed, results, failure: isConnected ? undefined : (error ?? {}) });
      for await (const { tournament } of client.follow({ signal, onConnection })) {
        if (tournament.played !== (followed?.played ?? 0))
          results = await client.results({ limit: RESULTS_SHOWN, signal }).catch(() => results);
        followed = tournament;
        show({ followed, results });
        await new Promise((resolve) => setTimeout(resolve, REDRAW_MS));
      }
    },
    [id],
    !useIsVisible(),
  );
  return { ...value, error };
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
