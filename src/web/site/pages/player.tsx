import type { VNode } from "preact";
import type { GameResult, Profile, ResultsReply } from "../../../client/index.ts";
import { sameHandle } from "../../../competition/handles.ts";
import { plural } from "../../../domain/format/text.ts";
import { saveSeat } from "../../element/seat-storage.ts";
import { useSignedIn } from "../account/signed-in.ts";
import { challengeHref } from "../games/screen.ts";
import { showPage } from "../page.tsx";
import { Handle } from "../players/names.tsx";
import { RatingChart } from "../players/rating-chart.tsx";
import { Results } from "../players/results.tsx";
import { api } from "../server.ts";
import { Problem } from "../ui/controls.tsx";
import { describeError } from "../ui/errors.ts";
import { useHash, useLoad, useTitle } from "../ui/hooks.ts";
import { titleOf } from "../ui/words.ts";

const CHARTED_GAMES = 100;

function PlayerPage(): VNode {
  const signedIn = useSignedIn();
  const asked = useHash().slice(1) || signedIn?.handle || "";
  const own = signedIn && sameHandle(signedIn.handle, asked) ? signedIn : undefined;

  const readResults = async (before?: string): Promise<ResultsReply> => {
    if (!own) return api.results(asked, { before });
    const page = await own.me.results({ before });
    // With its token, a replay is seen from the player's own seat, and can lead to a rematch.
    for (const { game, token } of page.results)
      saveSeat(location.origin, game, { token, owner: own.handle, over: true, at: Date.now() });
    return page;
  };
  const { value, error } = useLoad<[Profile, ResultsReply, readonly GameResult[]]>(
    async (show, signal) => {
      if (!asked) throw new Error("This link names no player.");
      const [{ player }, first, rated] = await Promise.all([
        api.player(asked, { signal }),
        readResults(),
        api.results(asked, { limit: CHARTED_GAMES, signal }),
      ]);
      show([player, first, rated.results]);
    },
    [asked, own],
  );
  useTitle(`${value?.[0].handle ?? "Player"} · Battleship`);
  const missing = { not_found: `There is no player called ${asked}. They may have been deleted.` };
  if (!value) return <Problem>{error ? describeError(error, missing) : ""}</Problem>;

  const [{ handle, bot, createdAt, ratings }, first, recent] = value;
  return (
    <div class="stack">
      <div class="row spread">
        <h2>
          <Handle handle={handle} /> {bot && <small class="tag">bot</small>}
        </h2>
        {signedIn && !own && (
          <a class="button primary" href={challengeHref(handle)}>
            Challenge
          </a>
        )}
      </div>
      <p class="note">
        Here since {new Date(createdAt).toLocaleDateString(undefined, { dateStyle: "long" })}.
        {Object.keys(ratings).length === 0 && " No rated games yet."}
      </p>
      <div class="columns">
        {Object.entries(ratings).map(([preset, { rating, deviation, provisional, games, wins }]) => {
          const changes = recent
            .filter((result) => result.preset === preset)
            .flatMap(({ seats }) => seats.find(({ player }) => player === handle)?.rating ?? [])
            .reverse();
          return (
            <section class="card" key={preset}>
              <h3>{titleOf(preset)}</h3>
              <p>
                <strong class="large">{rating}</strong> ± {deviation}{" "}
                {provisional && <small class="tag">provisional</small>}
              </p>
              <p class="note">
                {plural(wins, "win")} in {plural(games, "game")}
              </p>
              {changes.length > 0 && (
                <RatingChart ratings={[changes[0].before, ...changes.map(({ after }) => after)]} />
              )}
            </section>
          );
        })}
      </div>
      <h3>{own ? "Your results" : "Rated and tournament results"}</h3>
      <Results key={handle} first={first} more={readResults} handle={handle} />
    </div>
  );
}

showPage(PlayerPage);
