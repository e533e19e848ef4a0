// Who is here and who is watching, and the phrases that two people can say to each other.
import { MAX_PHRASES, PHRASES } from "../../domain/game/phrases.ts";
import { nameOf } from "../../domain/words/describe.ts";
import { isMuted, mute, type Said } from "../element/phrases.ts";
import type { Say } from "../element/say.ts";
import type { Session } from "../element/session.ts";
import { phraseOf } from "../element/trouble.ts";
import { button, type Child, h, type Markup } from "./dom.ts";
import { sayOfSeat, sayWithName } from "./status-box.ts";

export function companyView(session: Session, say: Say): Child {
  const { game, source } = session;
  if (game.opponent !== "human" || game.seats.includes(null) || !source) return null;
  return h("div.company", {}, presenceView(session, say), game.you !== null && phrasesView(session, say));
}

/** While our own connection is down, nothing is known of the others'. */
function presenceView({ game, presence, outage }: Session, say: Say): Markup {
  const known = outage ? undefined : presence;
  const seats = known?.seats.map(
    (isHere, seat) =>
      seat !== game.you &&
      h(
        "span",
        { class: isHere ? "here" : "away" },
        sayWithName(say, isHere ? "presence.here" : "presence.away", nameOf(game, seat, say)),
      ),
  );
  const count = known?.spectators ?? 0;
  return h("p.note", { part: "presence" }, seats, count > 0 && h("span", {}, say("presence.watching", { count })));
}

function phrasesView(session: Session, say: Say): Markup {
  const { game, events, source } = session;
  const said = events.filter((event) => event.type === "said");
  const isSpent = said.filter(({ seat }) => seat === game.you).length >= MAX_PHRASES;
  const isOff = isMuted();
  // A phrase does not go through `send`, since it must not hold up a shot.
  const speak = (phrase: Said["phrase"]): unknown =>
    source?.seat.say(phrase).then(
      (reply) => session.catchUp(reply.game.version),
      (error) => session.change(() => (session.notice = phraseOf(error))),
    );
  const last = isOff ? undefined : said.at(-1);
  return h(
    "div.phrases",
    { part: "phrases" },
    h(
      "p",
      { "aria-live": "polite" },
      last && sayOfSeat(say, "said", game, last.seat, { phrase: say(`phrase.${last.phrase}`) }),
    ),
    h(
      "div.actions",
      { role: "group", "aria-label": say("phrases.title") },
      PHRASES.map((phrase) => !isOff && button(say(`phrase.${phrase}`), () => speak(phrase), { disabled: isSpent })),
      button(say(isOff ? "phrases.unmute" : "phrases.mute"), () => mute(!isOff), { key: "mute", class: "mute" }),
    ),
  );
}
