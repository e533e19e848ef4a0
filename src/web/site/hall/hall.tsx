// The games that strangers have listed, for joining with one click or for watching.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { BattleshipError, HallReply, WaitingGame } from "../../../client/index.ts";
import { sameHandle } from "../../../competition/handles.ts";
import { NAME, recall, savedSeat, saveSeat } from "../../element/seat-storage.ts";
import { type SignedInPlayer, useSignedIn } from "../account/signed-in.ts";
import { gameHref } from "../games/screen.ts";
import { Name } from "../players/names.tsx";
import { api } from "../server.ts";
import { Problem } from "../ui/controls.tsx";
import { describeFailure } from "../ui/errors.ts";
import { useAction, useIsVisible, useLoad } from "../ui/hooks.ts";
import { describeClock, modeName, modeOf } from "../words/format.ts";
import { say } from "../words/say.ts";

/** More would push the rest of the page out of sight. */
const SHOWN_AT_FIRST = 6;
/** The refusals which mean that the seat is no longer to be had. */
const TOO_LATE = ["game_full", "wrong_phase", "not_found"];

interface HallProps {
  /** Both are left out where the visitor may not start games. */
  readonly onList?: () => void;
  readonly onPlayComputer?: () => void;
}

export function Hall({ onList, onPlayComputer }: HallProps): VNode {
  const player = useSignedIn();
  const { hall, failure } = useHall();
  const [showsAll, setShowsAll] = useState(false);
  // The server's list takes a moment to follow, so a seat that turned out to be taken is left out here meanwhile.
  const [taken, setTaken] = useState<readonly string[]>([]);
  const { run, error, busy } = useAction();
  const waiting = hall?.waiting.filter(({ id }) => !taken.includes(id)) ?? [];
  const join = (game: WaitingGame): void =>
    run(
      () =>
        takeSeat(game, player).catch((refusal: BattleshipError) => {
          if (TOO_LATE.includes(refusal.code)) setTaken((ids) => [...ids, game.id]);
          throw refusal;
        }),
      Object.fromEntries(TOO_LATE.map((code) => [code, say("hall.taken")])),
    );
  return (
    <section class="hall stack" aria-labelledby="hall">
      <h2 id="hall">{say("hall.title")}</h2>
      <Problem>{failure ? describeFailure(failure, say("hall.offline")) : error}</Problem>
      {hall && waiting.length === 0 && <p class="note">{say("hall.empty")}</p>}
      <ul class="card list" aria-busy={busy}>
        {waiting.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((game) => (
          <Waiting key={game.id} game={game} player={player} onJoin={() => join(game)} />
        ))}
      </ul>
      <div class="row">
        {!showsAll && waiting.length > SHOWN_AT_FIRST && (
          <button type="button" onClick={() => setShowsAll(true)}>
            {say("hall.showAll", { games: waiting.length })}
          </button>
        )}
        {onList && hall && waiting.length === 0 && (
          <button type="button" onClick={onList}>
            {say("hall.list")}
          </button>
        )}
        {onPlayComputer && hall && waiting.length === 0 && (
          <button type="button" onClick={onPlayComputer}>
            {say("hall.computer")}
          </button>
        )}
      </div>
      {hall && hall.playing.length > 0 && (
        <>
          <h3>{say("hall.watch")}</h3>
          <div class="row">
            {hall.playing.slice(0, SHOWN_AT_FIRST).map(({ id, preset, names }) => (
              <a key={id} class="button" href={gameHref(id)}>
                {say("hall.pair", { first: say.named("seat", names[0]), second: say.named("seat", names[1]) })}{" "}
                <span class="note">{modeName(preset)}</span>
              </a>
            ))}
          </div>
        </>
      )}
    </section>
  );
}

interface WaitingProps {
  readonly game: WaitingGame;
  readonly player: SignedInPlayer | undefined;
  readonly onJoin: () => void;
}

function Waiting({ game, player, onJoin }: WaitingProps): VNode {
  const { id, rules, rated, bot } = game;
  const name = game.player ? game.name : say.named("seat", game.name);
  const isOwn = savedSeat(location.origin, id).token || (player && sameHandle(game.player, player.handle));
  const terms = [modeOf(game), describeClock(rules.turnSeconds), ...(rated ? [say("site.rated")] : [])];
  return (
    <li>
      <div>
        <Name name={name} player={game.player} /> {bot && <small class="tag">{say("site.bot")}</small>}
        <p class="note">{terms.join(" · ")}</p>
      </div>
      {isOwn ? (
        <a class="button" href={gameHref(id)}>
          {say("hall.yours")}
        </a>
      ) : rated && !player ? (
        <a class="button" href="/account">
          {say("hall.signIn")}
        </a>
      ) : (
        <button type="button" class="primary" aria-label={say("hall.joinLabel", { name })} onClick={onJoin}>
          {say("hall.join")}
        </button>
      )}
    </li>
  );
}

async function takeSeat({ id, invite }: WaitingGame, player: SignedInPlayer | undefined): Promise<void> {
  const name = player ? undefined : recall<string>(NAME)?.trim() || undefined;
  const { token } = await (player?.me ?? api).join(id, { invite, name, fleet: "later" });
  saveSeat(location.origin, id, { token, owner: player?.handle, fleet: "later", at: Date.now() });
  location.assign(gameHref(id));
}

interface Followed {
  readonly hall?: HallReply;
  /** It is there while the server is not answering. */
  readonly failure?: Partial<BattleshipError>;
}

/** A hidden tab reads nothing, since every read is a request that the server's plan counts. */
function useHall(): Followed {
  const { value = {} } = useLoad<Followed>(
    async (show, signal) => {
      let { hall }: Followed = value;
      const onConnection = (isConnected: boolean, error?: BattleshipError): void =>
        show({ hall, failure: isConnected ? undefined : (error ?? {}) });
      for await (hall of api.hall().follow({ signal, onConnection })) show({ hall });
    },
    [],
    !useIsVisible(),
  );
  return value;
}
