import type { VNode } from "preact";
import type { GameResult, Profile, ResultsReply } from "../../../client/index.ts";
import { sameHandle } from "../../../competition/handles.ts";
import { plural } from "../../../domain/format/text.ts";
import { saveSeat } from "../../element/seat-storage.ts";
import { api, useAccount } from "../account.ts";
import { describeError, useHash, useLoad, useTitle } from "../hooks.ts";
import { Handle, Problem, showPage, titleOf } from "../parts.tsx";
import { RatingChart } from "../rating-chart.tsx";
import { Results } from "../results.tsx";

const CHARTED_GAMES = 100;

function PlayerPage(): VNode {
  const account = useAccount();
  const asked = useHash().slice(1) || account?.handle || "";
  const own = account && sameHandle(account.handle, asked) ? account : undefined;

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
  if (!value) return <Problem>{error ? describeError(error) : ""}</Problem>;

  const [{ handle, bot, createdAt, ratings }, first, recent] = value;
  return (
    <div class="stack">
      <div class="row spread">
        <h2>
          <Handle handle={handle} /> {bot && <small class="tag">bot</small>}
        </h2>
        {account && !own && (
          <a class="button primary" href={`/#challenge=${handle}`}>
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
