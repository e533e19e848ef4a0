import type { VNode } from "preact";
import type { Leaderboard } from "../../../client/index.ts";
import { RATED_PRESETS } from "../../../competition/level-ratings.ts";
import { matchName } from "../../../domain/input/names.ts";
import { LEVELS } from "../../../domain/rules/rules.ts";
import { useSignedIn } from "../account/signed-in.ts";
import { ModeForTwo } from "../menu/mode-for-two.tsx";
import { showPage } from "../page.tsx";
import { HowToRank } from "../players/how-to-rank.tsx";
import { BotTag, Handle, Name } from "../players/names.tsx";
import { api } from "../server.ts";
import { Choice, Problem, Table } from "../ui/controls.tsx";
import { describeError } from "../ui/errors.ts";
import { useHash, useLoad, useTitle } from "../ui/hooks.ts";
import { usePages } from "../ui/paging.ts";
import { say } from "../words/say.ts";

const KINDS = ["everyone", "people", "bots"] as const;

function LeaderboardPage(): VNode {
  const fields = new URLSearchParams(useHash().slice(1));
  const preset = matchName(fields.get("preset"), RATED_PRESETS) ?? "classic";
  const kind = matchName(fields.get("kind"), KINDS) ?? "everyone";
  const choose = (change: object): void => location.replace(`#${new URLSearchParams({ preset, kind, ...change })}`);
  const read = (after?: string): Promise<Leaderboard> =>
    api.leaderboard(preset, { kind: kind === "everyone" ? undefined : kind, after });
  const { value, error } = useLoad<Leaderboard>(async (show) => show(await read()), [preset, kind]);
  useTitle(say("ranks.title"));
  return (
    <div class="stack">
      <h2>{say("ranks.title")}</h2>
      <div class="columns">
        <ModeForTwo chosen={preset} onChoose={(preset) => choose({ preset })} />
        <Choice
          legend={say("ranks.who")}
          value={kind}
          options={KINDS.map((each) => [each, say(`ranks.${each}`)])}
          onChoose={(kind) => choose({ kind })}
        />
      </div>
      <Problem>{error ? describeError(error) : ""}</Problem>
      {value && <Ranks key={`${preset} ${kind}`} first={value} more={read} />}
      <p class="note">
        {value?.players.length === 0 && say("ranks.empty")} {say("ranks.fixed")}
      </p>
      <HowToRank />
    </div>
  );
}

function Ranks({ first, more }: { readonly first: Leaderboard; more(after: string): Promise<Leaderboard> }): VNode {
  const own = useSignedIn()?.handle;
  const { rows, error, showMore } = usePages({ rows: first.players, next: first.next }, (after) =>
    more(after).then(({ players, next }) => ({ rows: players, next })),
  );
  // A player whose rating fell between two pages is on both.
  const players = new Map(rows.map((player) => [player.handle, player])).values();
  const people = [...players].map(({ rank, handle, name, bot, rating, deviation, games }) => ({
    rating,
    row: (
      <tr key={handle} class={handle === own ? "own" : ""}>
        <td class="figure">{rank}</td>
        <td>
          <Handle handle={handle} name={name} /> <BotTag bot={bot} />
        </td>
        <td class="figure">
          <strong>{rating}</strong> <span class="note margin">± {deviation}</span>
        </td>
        <td class="figure">{games}</td>
      </tr>
    ),
  }));
  // A level stands among the players, so one that is below all those shown waits for its page.
  const lowest = showMore ? (people.at(-1)?.rating ?? 0) : 0;
  const marks = LEVELS.toReversed()
    .filter((level) => first.levels[level] >= lowest)
    .map((level) => ({
      rating: first.levels[level],
      row: (
        <tr key={`level ${level}`} class="level">
          <td />
          <td>
            <Name name={level} player={null} level={level} />
          </td>
          <td class="figure">{first.levels[level]}</td>
          <td />
        </tr>
      ),
    }));
  return (
    <>
      <Table label={say("site.ranks")}>
        <thead>
          <tr>
            <th class="figure rank">#</th>
            <th>{say("profile.title")}</th>
            <th class="figure">{say("ranks.rating")}</th>
            <th class="figure">{say("ranks.games")}</th>
          </tr>
        </thead>
        <tbody>{[...people, ...marks].sort((a, b) => b.rating - a.rating).map(({ row }) => row)}</tbody>
      </Table>
      <Problem>{error}</Problem>
      {showMore && (
        <button type="button" onClick={showMore}>
          {say("ranks.more")}
        </button>
      )}
    </>
  );
}

showPage(LeaderboardPage);
