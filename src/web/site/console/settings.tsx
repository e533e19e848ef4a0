import type { VNode } from "preact";
import type { SettingsReply } from "../../../client/operator-client.ts";
import { type Loaded, useLoad } from "../ui/hooks.ts";
import { formatCount, Pending, Section } from "./parts.tsx";
import type { ViewProps } from "./session.ts";

export function useSettings({ operator }: ViewProps): Loaded<SettingsReply> {
  return useLoad<SettingsReply>(async (show, signal) => show(await operator.settings({ signal })), []);
}

export function Warnings({ warnings }: Pick<SettingsReply, "warnings">): VNode | null {
  if (warnings.length === 0) return null;
  return (
    <Section title="What is unsafe">
      <ul class="card list warnings">
        {warnings.map(({ setting, detail }) => (
          <li key={detail}>
            <p>
              <code>{setting}</code>: {detail}
            </p>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Settings(props: ViewProps): VNode {
  const loaded = useSettings(props);
  if (!loaded.value) return <Pending {...loaded} />;
  return (
    <>
      <Warnings warnings={loaded.value.warnings} />
      <Section title="Settings in force">
        <dl class="card settings">
          {Object.entries(describe(loaded.value.settings)).map(([name, meaning]) => (
            <div key={name}>
              <dt>
                <code>{name}</code>
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
        <p class="note">
          They are changed in <code>wrangler.toml</code> and its secrets, or in the environment of{" "}
          <code>battleship serve</code>.
        </p>
      </Section>
    </>
  );
}

function describe(settings: SettingsReply["settings"]): Record<keyof SettingsReply["settings"], string> {
  const { CREATE_KEY, NEW_GAMES, DAILY_GAMES, BLOCKED_WORDS, ALLOWED_ORIGINS, WEBHOOK_HOSTS } = settings;
  const listed = (names: readonly string[], none: string): string => names.join(", ") || none;
  return {
    CREATE_KEY: CREATE_KEY ? "Set, so starting a game needs a key." : "Not set, so anyone can start a game.",
    NEW_GAMES: NEW_GAMES ? "The rate limit is on." : "There is no rate limit.",
    DAILY_GAMES: DAILY_GAMES === null ? "No limit." : `An address may start ${formatCount(DAILY_GAMES)} a day.`,
    BLOCKED_WORDS: listed(BLOCKED_WORDS, "None."),
    ALLOWED_ORIGINS: ALLOWED_ORIGINS ? listed(ALLOWED_ORIGINS, "No other site.") : "Any site.",
    WEBHOOK_HOSTS: listed(WEBHOOK_HOSTS, "None, so webhooks are off."),
    RETENTION_DAYS: `${formatCount(settings.RETENTION_DAYS)}, after which an idle game is deleted.`,
    MAX_WAIT_SECONDS: `${formatCount(settings.MAX_WAIT_SECONDS)}, the longest that a long poll waits.`,
  };
}
