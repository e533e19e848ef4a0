import type { VNode } from "preact";
import type { GameResult, Profile, ResultsReply } from "../../../client/index.ts";
import { sameHandle } from "../../../competition/handles.ts";
import { saveSeat } from "../../element/seat-storage.ts";
import { useSignedIn } from "../account/signed-in.ts";
import { challengeHref } from "../games/screen.ts";
import { showPage } from "../page.tsx";
import { BlockSwitch } from "../players/blocks.tsx";
import { ExportButton } from "../players/export-button.tsx";
import { HowToRank } from "../players/how-to-rank.tsx";
import { BotTag, Handle } from "../players/names.tsx";
import { RatingChart } from "../players/rating-chart.tsx";
import { Results } from "../players/results.tsx";
import { readHandle } from "../players/typed-handle.ts";
import { api } from "../server.ts";
import { Problem } from "../ui/controls.tsx";
import { describeError } from "../ui/errors.ts";
import { useHash, useLoad, useTitle } from "../ui/hooks.ts";
import { formatDate, modeName } from "../words/format.ts";
import { say } from "../words/say.ts";

const CHARTED_GAMES = 100;

function PlayerPage(): VNode {
  const signedIn = useSignedIn();
  const asked = readHandle(useHash().slice(1)) || signedIn?.handle || "";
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
      if (!asked) throw new Error(say("profile.unnamed"));
      const [{ player }, first, rated] = await Promise.all([
        api.player(asked, { signal }),
        readResults(),
        api.results(asked, { limit: CHARTED_GAMES, signal }),
      ]);
      show([player, first, rated.results]);
    },
    [asked, own],
  );
  useTitle(value?.[0].name ?? say("profile.title"));
  const missing = { not_found: say("profile.missing", { handle: asked }) };
  if (!value) return <Problem>{error ? describeError(error, missing) : ""}</Problem>;

  const [{ handle, name, bot, createdAt, ratings }, first, recent] = value;
  const isUnrated = Object.keys(ratings).length === 0;
  return (
    <div class="stack">
      <div class="row spread">
        <h2>
          <Handle handle={handle} name={name} /> <BotTag bot={bot} />
        </h2>
        {signedIn && !own && (
          <a class="button primary" href={challengeHref(handle)}>
            {say("menu.challenge")}
          </a>
        )}
      </div>
      <p class="note">
        {say("profile.since", { date: formatDate(createdAt) })} {isUnrated && say("profile.unrated")}
      </p>
      <div class="columns">
        {Object.entries(ratings).map(([preset, { rating, deviation, provisional, games, wins }]) => {
          const changes = recent
            .filter((result) => result.preset === preset)
            .flatMap(({ seats }) => seats.find(({ player }) => player === handle)?.rating ?? [])
            .reverse();
          return (
            <section class="card" key={preset}>
              <h3>{modeName(preset)}</h3>
              <p>
                <strong class="large">{rating}</strong> ± {deviation}{" "}
                {provisional && <small class="tag">{say("profile.provisional")}</small>}
              </p>
              <p class="note">{say("profile.record", { games, wins })}</p>
              {changes.length > 0 && (
                <RatingChart ratings={[changes[0].before, ...changes.map(({ after }) => after)]} />
              )}
            </section>
          );
        })}
      </div>
      {(isUnrated || Object.values(ratings).some(({ provisional }) => provisional)) && <HowToRank />}
      <h3>{say(own ? "profile.ownResults" : "profile.results")}</h3>
      <Results key={handle} first={first} more={readResults} handle={handle} />
      {own && <ExportButton player={own} />}
      {signedIn && !own && <BlockSwitch key={`block ${handle}`} player={signedIn} handle={handle} />}
    </div>
  );
}

showPage(PlayerPage);
