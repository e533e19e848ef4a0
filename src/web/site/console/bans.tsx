import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { BansReply } from "../../../client/operator-client.ts";
import { fieldOf, Problem } from "../ui/controls.tsx";
import { useAction, useLoad } from "../ui/hooks.ts";
import { Pending, Section } from "./parts.tsx";
import { AddressItem, PlayerItem } from "./rows.tsx";
import type { ViewProps } from "./session.ts";

export function Bans({ operator }: ViewProps): VNode {
  const [added, setAdded] = useState(0);
  const loaded = useLoad<BansReply>(async (show, signal) => show(await operator.bans({ signal })), [added]);
  const { busy, error, run } = useAction();
  const submit = (event: Event): void => {
    event.preventDefault();
    const [form, address] = [event.currentTarget as HTMLFormElement, fieldOf(event, "address")];
    run(async () => {
      await operator.banAddress(address);
      form.reset();
      setAdded(added + 1);
    });
  };
  const { players, addresses } = loaded.value ?? {};
  return (
    <>
      <Section title="Banned players">
        {!players && <Pending {...loaded} />}
        {players?.length === 0 && <p class="note">None. To ban a player, find them above.</p>}
        <ul class="card list">
          {players?.map((handle) => (
            <PlayerItem key={handle} operator={operator} player={{ handle, banned: true }} />
          ))}
        </ul>
      </Section>
      <Section title="Banned addresses">
        <p class="note">
          A banned address can finish its games, but can start or join none. Many people may share one.
        </p>
        <ul class="card list">
          {addresses?.map((address) => (
            <AddressItem key={address} operator={operator} address={address} banned />
          ))}
        </ul>
        <form class="row" aria-busy={busy} onSubmit={submit}>
          <label class="field">
            IPv4 or IPv6 address
            <input
              name="address"
              required
              pattern=".*\S.*"
              autocomplete="off"
              autocapitalize="none"
              spellcheck={false}
            />
          </label>
          <button type="submit">Ban the address</button>
        </form>
        <Problem>{error}</Problem>
      </Section>
    </>
  );
}
