import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { BattleshipError } from "../../../client/index.ts";
import type { ListQuery } from "../../../client/operator-client.ts";
import { fieldOf, Problem } from "../ui/controls.tsx";
import { useAction, useLoad } from "../ui/hooks.ts";
import { Pending, Section } from "./parts.tsx";
import { GameItem, PlayerItem, TournamentItem } from "./rows.tsx";
import { api, type ViewProps } from "./session.ts";

/** Of a game or a tournament. */
const ID = /[\da-f]{64}/i;
const PAGE_ROWS = 10;
/** A search reads only so many rows in a request, so it may take several to find any. */
const REQUESTS_AT_ONCE = 10;

/** `onRepeat` is told when the search that is on show is asked for again. */
export function SearchBox({ query, onRepeat }: { readonly query: string; readonly onRepeat: () => void }): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    const typed = fieldOf(event, "query");
    // Of a link only the id is kept, since the rest may be a seat's token or an invite.
    const hash = `#${new URLSearchParams({ lists: ID.exec(typed)?.[0] ?? typed.replace(/^@/, "") })}`;
    if (location.hash === hash) onRepeat();
    else location.hash = hash;
  };
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (input.current) input.current.value = query;
  }, [query]);
  return (
    <search>
      <form class="row" onSubmit={submit}>
        <label class="field">
          Find a name, a handle or a link
          <input ref={input} name="query" type="search" autocomplete="off" autocapitalize="none" spellcheck={false} />
        </label>
        <button type="submit" class="primary">
          Find
        </button>
      </form>
    </search>
  );
}

export function Lists({ operator, query }: ViewProps & { readonly query: string }): VNode {
  if (ID.test(query)) return <Linked operator={operator} id={query} />;
  const q = query || undefined;
  return (
    <>
      <List
        title="Players"
        load={async (page) => {
          const { players, next } = await operator.players({ ...page, q });
          return {
            next,
            items: players.map((each) => <PlayerItem key={each.handle} operator={operator} player={each} />),
          };
        }}
      />
      <List
        title="Games"
        load={async (page) => {
          const { games, next } = await operator.games({ ...page, q });
          return { next, items: games.map((each) => <GameItem key={each.id} operator={operator} game={each} />) };
        }}
      />
      <List
        title="Tournaments"
        load={async (page) => {
          const { tournaments, next } = await operator.tournaments({ ...page, q });
          return {
            next,
            items: tournaments.map((each) => <TournamentItem key={each.id} operator={operator} tournament={each} />),
          };
        }}
      />
    </>
  );
}

interface Page {
  readonly items: readonly VNode[];
  readonly next: string | null;
}

function List({ title, load }: { readonly title: string; readonly load: (page: ListQuery) => Promise<Page> }): VNode {
  const [shown, setShown] = useState<Page>();
  const { busy, error, run } = useAction();
  const list = useRef<HTMLUListElement>(null);
  const loadMore = (): void =>
    run(async () => {
      let page: Page = { items: [], next: shown?.next ?? null };
      for (let request = 0; request < REQUESTS_AT_ONCE; request++) {
        page = await load({ limit: PAGE_ROWS, before: page.next ?? undefined });
        if (page.items.length > 0 || page.next === null) break;
      }
      setShown({ items: [...(shown?.items ?? []), ...page.items], next: page.next });
      // A keyboard goes on from the first of the new rows.
      if (shown) setTimeout(() => list.current?.children[shown.items.length]?.querySelector("a")?.focus());
    });
  useEffect(loadMore, []);

  const kind = title.toLowerCase();
  const emptyNote = shown?.next ? `None among the newest ${kind}.` : `No ${kind} found.`;
  return (
    <Section title={title}>
      {shown && shown.items.length > 0 && (
        <ul ref={list} class="card list">
          {shown.items}
        </ul>
      )}
      <p class="note" role="status">
        {busy ? "Loading…" : shown?.items.length === 0 && emptyNote}
      </p>
      <Problem>{error}</Problem>
      {(shown?.next || error) && (
        <button type="button" onClick={loadMore}>
          {error ? "Try again" : `Older ${kind}`}
        </button>
      )}
    </Section>
  );
}

/** The game or the tournament whose link somebody has reported. */
function Linked({ operator, id }: ViewProps & { readonly id: string }): VNode {
  const found = useLoad<VNode | null>(
    async (show) => {
      const [asGame, asTournament] = await Promise.all([
        unlessMissing(api.game(id).read()),
        unlessMissing(api.tournament(id).read()),
      ]);
      if (asGame) show(<GameItem operator={operator} game={asGame.game} />);
      else show(asTournament && <TournamentItem operator={operator} tournament={asTournament.tournament} />);
    },
    [id],
  );
  return (
    <Section title="Found by its link">
      {found.value === undefined && <Pending {...found} />}
      {found.value === null && (
        <p class="note">There is no such game or tournament. It may be deleted, or have expired.</p>
      )}
      {found.value && <ul class="card list">{found.value}</ul>}
    </Section>
  );
}

function unlessMissing<Reply>(reading: Promise<Reply>): Promise<Reply | null> {
  return reading.catch((error: BattleshipError) => {
    if (error.code === "not_found" || error.code === "not_configured") return null;
    throw error;
  });
}
