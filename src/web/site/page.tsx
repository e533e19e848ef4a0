// The frame around every page of the site.
//
// Each file in pages/ is one page's script, and ends by calling `showPage`. The other folders are what pages are made of:
//   account/     who is signed in, and the forms that change that
//   menu/        choosing a mode or one's own rules, and starting a game
//   games/       the game on show, which the element draws, and the visitor's list of games
//   players/     names, results and ratings
//   tournament/  one tournament, and the form for a new one
//   puzzle/      what the daily puzzle's page adds to the element
//   reference/   additions to the viewer of the API reference
//   ui/          controls and hooks that know nothing of Battleship
//
// Each fact has one owner, and nothing keeps a copy. Who is signed in is whatever localStorage holds
// (account/signed-in.ts), and the game on show is the one that the address names (games/screen.ts).
import { type FunctionComponent, render, type VNode } from "preact";
import { useSignedIn } from "./account/signed-in.ts";
import { SignedOutNotice } from "./account/signed-out-notice.tsx";
import { useServer } from "./server.ts";

/** A page that brings a `main` of its own is put in a `div`. */
export function showPage(Page: FunctionComponent, Holder: "main" | "div" = "main"): void {
  addEventListener("click", ignoreSecondClick, true);
  render(
    <>
      <Header />
      <SignedOutNotice />
      <Holder>
        <Page />
      </Holder>
    </>,
    document.body.appendChild(document.createElement("div")),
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
      {label}
    </a>
  );
  return (
    <header class="masthead">
      <h1>
        <a href="/">
          <img src="/icon.svg" alt="" width="32" height="32" />
          <span>Battleship</span>
        </a>
      </h1>
      <nav aria-label="Site">
        {players && link("/leaderboard", "Ranks")}
        {players && link("/tournament", "Tournaments")}
        {link("/docs", "API")}
        {players && link("/account", player ? `@${player.handle}` : "Sign in")}
      </nav>
    </header>
  );
}
