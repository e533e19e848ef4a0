import type { VNode } from "preact";
import type { Leaderboard } from "../../../client/index.ts";
import { RATED_PRESETS } from "../../../competition/level-ratings.ts";
import { matchName } from "../../../domain/input/names.ts";
import { LEVELS } from "../../../domain/rules/rules.ts";
import { useSignedIn } from "../account/signed-in.ts";
import { ModeForTwo } from "../menu/mode-for-two.tsx";
import { showPage } from "../page.tsx";
import { Handle, Name } from "../players/names.tsx";
import { api } from "../server.ts";
import { Choice, Problem, Table } from "../ui/controls.tsx";
import { describeError } from "../ui/errors.ts";
import { useHash, useLoad } from "../ui/hooks.ts";

const KINDS = ["everyone", "people", "bots"] as const;

function LeaderboardPage(): VNode {
  const fields = new URLSearchParams(useHash().slice(1));
  const preset = matchName(fields.get("preset"), RATED_PRESETS) ?? "classic";
  const kind = matchName(fields.get("kind"), KINDS) ?? "everyone";
  const choose = (change: object): void => location.replace(`#${new URLSearchParams({ preset, kind, ...change })}`);
  const { value, error } = useLoad<Leaderboard>(
    async (show, signal) =>
      show(await api.leaderboard(preset, { kind: kind === "everyone" ? undefined : kind, signal })),
    [preset, kind],
  );
  return (
    <div class="stack">
      <h2>Leaderboards</h2>
      <div class="columns">
        <ModeForTwo chosen={preset} onChoose={(preset) => choose({ preset })} />
        <Choice legend="Who" value={kind} options={KINDS} onChoose={(kind) => choose({ kind })} />
      </div>
      <Problem>{error ? describeError(error) : ""}</Problem>
      {value && <Ranks {...value} />}
      <p class="note">
        {value?.players.length === 0 && "Nobody is ranked here yet. "}A player is ranked once their rating has settled,
        after a dozen or more rated games against opponents near their own strength. The computer’s ratings are fixed.
      </p>
    </div>
  );
}

function Ranks({ players, levels }: Leaderboard): VNode {
  const own = useSignedIn()?.handle;
  const people = players.map(({ rank, handle, bot, rating, deviation, games }) => ({
    rating,
    row: (
      <tr key={handle} class={handle === own ? "own" : ""}>
        <td class="figure">{rank}</td>
        <td>
          <Handle handle={handle} /> {bot && <small class="tag">bot</small>}
        </td>
        <td class="figure">
          <strong>{rating}</strong> <span class="note">± {deviation}</span>
        </td>
        <td class="figure">{games}</td>
      </tr>
    ),
  }));
  const marks = LEVELS.toReversed().map((level) => ({
    rating: levels[level],
    row: (
      <tr key={`level ${level}`} class="level">
        <td />
        <td>
          <Name name={level} player={null} level={level} />
        </td>
        <td class="figure">{levels[level]}</td>
        <td />
      </tr>
    ),
  }));
  return (
    <Table label="Ranks">
      <thead>
        <tr>
          <th class="figure rank">#</th>
          <th>Player</th>
          <th class="figure">Rating</th>
          <th class="figure">Games</th>
        </tr>
      </thead>
      <tbody>{[...people, ...marks].sort((a, b) => b.rating - a.rating).map(({ row }) => row)}</tbody>
    </Table>
  );
}

showPage(LeaderboardPage);
