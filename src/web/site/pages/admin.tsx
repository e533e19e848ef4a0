// The operator's console. It is in English only, and has a frame of its own, since it is not for players.
//
//   console/session.ts    The admin key, and the client that uses it.
//   console/overview.tsx  Warnings, use by day (usage-plot.tsx), and the busiest addresses.
//   console/lists.tsx     The search through games, players and tournaments. rows.tsx has what can be done to each.
//   console/bans.tsx, console/settings.tsx
import { render, type VNode } from "preact";
import { useState } from "preact/hooks";
import { Bans } from "../console/bans.tsx";
import { Lists, SearchBox } from "../console/lists.tsx";
import { Overview } from "../console/overview.tsx";
import { type Session, useSession } from "../console/session.ts";
import { Settings } from "../console/settings.tsx";
import { fieldOf, Problem } from "../ui/controls.tsx";
import { useAction, useHash } from "../ui/hooks.ts";

/** The address names the view and the search, so that Back and a reload keep them. */
const VIEWS = { overview: "Overview", lists: "Lists", bans: "Bans", settings: "Settings" };

function Console(): VNode {
  const session = useSession();
  const { operator } = session;
  const fields = new URLSearchParams(useHash().slice(1));
  const view = Object.keys(VIEWS).find((name) => fields.has(name)) ?? "overview";
  const query = fields.get("lists") ?? "";
  const [refreshes, setRefreshes] = useState(0);
  const refresh = (): void => setRefreshes(refreshes + 1);
  return (
    <div class="console">
      <header class="masthead">
        <h1>
          <a href="/">
            <img src="/icon.svg" alt="" width="32" height="32" />
            <span>Battleship console</span>
          </a>
        </h1>
        {operator && (
          <nav aria-label="Console">
            {Object.entries(VIEWS).map(([name, label]) => (
              <a key={name} href={`#${name}`} aria-current={name === view ? "page" : undefined}>
                {label}
              </a>
            ))}
          </nav>
        )}
      </header>
      <main>
        {operator ? (
          <div class="stack">
            <SearchBox query={query} onRepeat={refresh} />
            <div class="stack" key={`${refreshes} ${query}`}>
              {view === "overview" && <Overview operator={operator} />}
              {view === "lists" && <Lists operator={operator} query={query} />}
              {view === "bans" && <Bans operator={operator} />}
              {view === "settings" && <Settings operator={operator} />}
            </div>
            <div class="row spread">
              <button type="button" onClick={refresh}>
                Refresh
              </button>
              <button type="button" onClick={session.signOut}>
                Sign out
              </button>
            </div>
          </div>
        ) : (
          <SignIn session={session} />
        )}
      </main>
    </div>
  );
}

function SignIn({ session }: { readonly session: Session }): VNode {
  const { busy, error, run } = useAction();
  const submit = (event: Event): void => {
    event.preventDefault();
    const key = fieldOf(event, "key");
    run(() => session.signIn(key));
  };
  return (
    <form class="card stack sign-in" aria-busy={busy} onSubmit={submit}>
      <h2>Sign in</h2>
      <label class="field">
        Admin key
        <input name="key" type="password" autocomplete="off" required autofocus />
      </label>
      <Problem>{error || (session.wasRefused && !busy && "The server no longer takes that key.")}</Problem>
      <button type="submit" class="primary">
        Sign in
      </button>
      <p class="note">
        It is the server’s <code>ADMIN_KEY</code>, or the file <code>admin-key</code> in the folder of{" "}
        <code>battleship serve</code>. Only this tab keeps it.
      </p>
    </form>
  );
}

render(<Console />, document.body.appendChild(document.createElement("div")));
