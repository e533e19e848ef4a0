// A row for each kind of thing that the operator can act on. A list shows a change only after a moment, so a row
// remembers what was done to it.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { formatFragment } from "../../../client/game/link.ts";
import type { GameRow, PlayerRow, TournamentRow } from "../../../client/operator-client.ts";
import { CopyField, Problem } from "../ui/controls.tsx";
import { useAction } from "../ui/hooks.ts";
import { Deleted, type Question, Row, useQuestion, When } from "./parts.tsx";
import type { ViewProps } from "./session.ts";

/** What is found by its link, and not in a list, has no times. */
export type FoundGame = Pick<GameRow, "id" | "preset" | "seats"> & Partial<GameRow>;
export type FoundTournament = Omit<TournamentRow, "createdAt"> & Partial<TournamentRow>;
/** The list of bans has only handles. */
export type FoundPlayer = Pick<PlayerRow, "handle" | "banned"> & Partial<PlayerRow>;

export function GameItem({ operator, game }: ViewProps & { readonly game: FoundGame }): VNode {
  const { id, preset, seats, createdAt, finishedAt } = game;
  const [isDeleted, setDeleted] = useState(false);
  const { ask, dialog } = useQuestion();
  const [first, second] = seats.map((seat, index) => <Occupant key={index} seat={seat} />);
  const remove: Question = {
    title: (
      <>
        Delete the game of <bdi>{seats[0]?.name}</bdi> against <bdi>{seats[1]?.name ?? "nobody"}</bdi>?
      </>
    ),
    consequence: "It ends for anyone who is playing or watching, and its replay is gone for good.",
    yes: "Delete the game",
    work: () => operator.deleteGame(id).then(() => setDeleted(true)),
  };
  return (
    <Row
      details={
        <Details time={createdAt}>
          {preset}
          {createdAt && (finishedAt ? " · finished" : " · not finished")}
        </Details>
      }
      actions={
        isDeleted ? (
          <Deleted />
        ) : (
          <>
            <Open href={`/${formatFragment({ id })}`}>Watch</Open>
            <Act onClick={() => ask(remove)}>Delete</Act>
          </>
        )
      }
      below={dialog}
    >
      {first} <span class="note">against</span> {second}
    </Row>
  );
}

function Occupant({ seat }: { readonly seat: GameRow["seats"][0] }): VNode {
  if (!seat) return <span class="note">nobody</span>;
  const { name, player } = seat;
  return (
    <>
      {name !== player && <bdi>{name}</bdi>} {player && <Handle handle={player} />}
    </>
  );
}

export function PlayerItem({ operator, player }: ViewProps & { readonly player: FoundPlayer }): VNode {
  const { handle, name = handle, bot, userId, createdAt } = player;
  const [isBanned, setBanned] = useState(player.banned);
  const [isDeleted, setDeleted] = useState(false);
  const [newKey, setNewKey] = useState("");
  const { ask, dialog } = useQuestion();
  const { error, run } = useAction();
  const ban: Question = {
    title: `Ban ${handle}?`,
    consequence:
      "Their key stops working, their waiting games are cancelled, and they leave the leaderboards and their tournaments. Lifting the ban gives back the key and the ranks, but not those games and places.",
    yes: "Ban the player",
    work: () => operator.banPlayer(handle).then(() => setBanned(true)),
  };
  const lift = (): void => run(() => operator.unbanPlayer(handle).then(() => setBanned(false)));
  const reset: Question = {
    title: `Reset the key of ${handle}?`,
    consequence: "The old key stops working at once. You are shown the new one, to pass on to them.",
    yes: "Reset the key",
    work: () => operator.resetKey(handle).then(({ key }) => setNewKey(key)),
  };
  const remove: Question = {
    title: `Delete ${handle}?`,
    consequence: "Their profile and ratings are gone for good, and their name is taken out of results and tournaments.",
    yes: "Delete the player",
    work: () => operator.deletePlayer(handle).then(() => setDeleted(true)),
  };
  const actions = (
    <>
      <Open href={`/player#${handle}`}>Profile</Open>
      <Act onClick={isBanned ? lift : () => ask(ban)}>{isBanned ? "Lift ban" : "Ban"}</Act>
      <Act onClick={() => ask(reset)}>Reset key</Act>
      <Act onClick={() => ask(remove)}>Delete</Act>
    </>
  );
  const key = newKey && !isDeleted && (
    <div class="new-key" role="status">
      <CopyField label={`The new key of ${handle}, shown only now`} value={newKey} />
    </div>
  );
  return (
    <Row
      details={
        <Details time={createdAt}>
          {userId && (
            <>
              user <bdi>{userId}</bdi>
            </>
          )}
        </Details>
      }
      actions={isDeleted ? <Deleted /> : actions}
      below={
        <>
          {dialog}
          {key}
          <Problem>{error}</Problem>
        </>
      }
    >
      {name !== handle && <bdi>{name}</bdi>} <Handle handle={handle} /> {bot && <small class="tag">bot</small>}{" "}
      {isBanned && <small class="tag banned">banned</small>}
    </Row>
  );
}

export function TournamentItem({ operator, tournament }: ViewProps & { readonly tournament: FoundTournament }): VNode {
  const { id, name, organizer, status, createdAt } = tournament;
  const [isDeleted, setDeleted] = useState(false);
  const { ask, dialog } = useQuestion();
  const remove: Question = {
    title: (
      <>
        Delete the tournament <bdi>{name}</bdi>?
      </>
    ),
    consequence: "It stops, and its standings are gone for good.",
    yes: "Delete the tournament",
    work: () => operator.deleteTournament(id).then(() => setDeleted(true)),
  };
  return (
    <Row
      details={<Details time={createdAt}>{status}</Details>}
      actions={
        isDeleted ? (
          <Deleted />
        ) : (
          <>
            <Open href={`/tournament#id=${id}`}>Watch</Open>
            <Act onClick={() => ask(remove)}>Delete</Act>
          </>
        )
      }
      below={dialog}
    >
      <bdi>{name}</bdi> <span class="note">by</span> <Handle handle={organizer} />
    </Row>
  );
}

interface AddressProps extends ViewProps {
  readonly address: string;
  readonly banned: boolean;
  readonly details?: string;
}

/** A ban on an address loses nothing when it is lifted, so it needs no question. */
export function AddressItem({ operator, address, banned, details }: AddressProps): VNode {
  const [isBanned, setBanned] = useState(banned);
  const { error, run } = useAction();
  const toggle = (): void =>
    run(() =>
      (isBanned ? operator.unbanAddress(address) : operator.banAddress(address)).then(() => setBanned(!isBanned)),
    );
  return (
    <Row
      details={details}
      actions={<Act onClick={toggle}>{isBanned ? "Lift ban" : "Ban"}</Act>}
      below={<Problem>{error}</Problem>}
    >
      <bdi>{address}</bdi> {isBanned && <small class="tag banned">banned</small>}
    </Row>
  );
}

/** It leads to that player's own row, games and tournaments. */
function Handle({ handle }: { readonly handle: string }): VNode {
  return (
    <a class="handle" href={`#${new URLSearchParams({ lists: handle })}`}>
      {handle}
    </a>
  );
}

function Details({ time, children }: { readonly time?: string; readonly children: ComponentChildren }): VNode {
  return (
    <>
      {time && <When time={time} />}
      {time && children && " · "}
      {children}
    </>
  );
}

/** It opens another tab, so that the list stays as it is. That tab is not given the admin key. */
function Open({ href, children }: { readonly href: string; readonly children: string }): VNode {
  return (
    <a class="button" href={href} target="_blank" rel="noopener">
      {children}
    </a>
  );
}

/** The second click of a double click is ignored, since it would undo the first. */
function Act({ onClick, children }: { readonly onClick: () => void; readonly children: string }): VNode {
  return (
    <button type="button" onClick={({ detail }) => detail < 2 && onClick()}>
      {children}
    </button>
  );
}
