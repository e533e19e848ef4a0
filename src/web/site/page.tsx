// The frame around every page of the site.
//
// Each file in pages/ is one page's script, and ends by calling `showPage`. The other folders are what pages are made of:
//   account/     who is signed in, and the forms that change that
//   menu/        choosing a mode or one's own rules, and starting a game
//   games/       the game on show, which the element draws, and the visitor's list of games
//   hall/        the games that strangers have listed
//   notices/     turn notices, and the service worker that shows them
//   players/     names, results and ratings
//   tournament/  one tournament, and the form for a new one
//   puzzle/      what the daily puzzle's page adds to the element
//   reference/   additions to the viewer of the API reference
//   words/       the site's sentences, and the language that they are said in
//   ui/          controls and hooks that know nothing of Battleship
//
// Each fact has one owner, and nothing keeps a copy. Who is signed in is whatever localStorage holds
// (account/signed-in.ts), and the game on show is the one that the address names (games/screen.ts).
import { type FunctionComponent, render, type VNode } from "preact";
import { useSignedIn } from "./account/signed-in.ts";
import { SignedOutNotice } from "./account/signed-out-notice.tsx";
import { useNotices } from "./notices/tell-me.tsx";
import { useServer } from "./server.ts";
import { followLanguage, LanguageChooser } from "./words/language.tsx";
import { say } from "./words/say.ts";

/** A page that brings a `main` of its own is put in a `div`. */
export function showPage(Page: FunctionComponent, Holder: "main" | "div" = "main"): void {
  addEventListener("click", ignoreSecondClick, true);
  const root = document.body.appendChild(document.createElement("div"));
  followLanguage(() =>
    render(
      <>
        <Header />
        <SignedOutNotice />
        <Holder>
          <Page />
        </Holder>
        <Footer />
      </>,
      root,
    ),
  );
}

/** The second click of a double click lands on whatever the first brought up, such as a confirmation or a way back. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest("a, button:not([data-repeats])")) return;
  event.preventDefault();
  event.stopPropagation();
}

function Header(): VNode {
  const player = useSignedIn();
  const { players } = useServer();
  const link = (href: string, label: string): VNode => (
    <a href={href} aria-current={location.pathname === href ? "page" : undefined}>
      <bdi>{label}</bdi>
    </a>
  );
  return (
    <header class="masthead">
      <h1>
        <a href="/">
          <img src="/icon.svg" alt="" width="32" height="32" />
          <span>{say("site.name")}</span>
        </a>
      </h1>
      <nav aria-label={say("site.navigation")}>
        {players && link("/leaderboard", say("site.ranks"))}
        {players && link("/tournament", say("site.tournaments"))}
        {players && link("/account", player ? (player.name ?? `@${player.handle}`) : say("account.signIn"))}
      </nav>
    </header>
  );
}

function Footer(): VNode {
  useNotices();
  return (
    <footer class="footer">
      <LanguageChooser />
      <a href="/docs">{say("site.reference")}</a>
    </footer>
  );
}
