import type { Command } from "commander";
import { tournamentPath } from "../../client/game/link.ts";
import type { TournamentRequest } from "../../client/node.ts";
import { MAX_AT_ONCE, MAX_GAMES_A_PAIR, TOURNAMENT_FORMATS } from "../../competition/tournament.ts";
import { standingsCsv } from "../../competition/tournaments/standings-csv.ts";
import { escapeUnprintable } from "../../domain/format/text.ts";
import { LEVELS, type Level } from "../../domain/rules/rules.ts";
import { configFolder, loggedInAs, noteLogin } from "../account/key-store.ts";
import { keyFor, parseHandle, requireAccount, serverOf, signInOrRegister } from "../account/sign-in.ts";
import { forbid, oneOf, parsePreset, parseRulesOption, parseServer, RULES_HELP, wholeNumber } from "../arguments.ts";
import { checkServer, connect } from "../connect.ts";
import { parseTournamentLink } from "./link.ts";
import { formatStandings } from "./standings.ts";

interface Flags {
  readonly url?: string;
  readonly handle?: string;
}

const URL_HELP = "The server. Default: the link's, or the one last logged in to";

export function addTournament(program: Command): void {
  const tournament = program
    .command("tournament")
    .summary("Create, start, stop or show a tournament")
    .description("A round robin or a knockout that a server runs.");
  const about = (name: string, summary: string): Command =>
    tournament
      .command(name)
      .description(summary)
      .argument("<LINK>", "Its link in quotes, or its id")
      .option("--url <URL>", URL_HELP, parseServer);

  tournament
    .command("create")
    .description("Create a tournament, and print the link for its entrants")
    .argument("<NAME...>")
    .option("--url <URL>", URL_HELP, parseServer)
    .option(
      "--handle <NAME>",
      "The organizer. A new handle is claimed for you. Default: whoever is logged in",
      parseHandle,
    )
    .option("--format <FORMAT>", "round-robin or knockout. Default: round-robin", oneOf("--format", TOURNAMENT_FORMATS))
    .option("--preset <PRESET>", "The game to play. Default: classic", parsePreset)
    .option("--rules <JSON>", RULES_HELP, parseRulesOption)
    .option(
      "--games <N>",
      "For each pair. Default: 10, or 1 in a knockout",
      wholeNumber("--games", 2, MAX_GAMES_A_PAIR),
    )
    .option(
      "--at-once <N>",
      "How many games a player may have going. Default: 1",
      wholeNumber("--at-once", 1, MAX_AT_ONCE),
    )
    .option("--late-entry", "Let entrants into a round robin after its start")
    .option("--levels <LEVELS>", "The computer's levels that take part, as in easy,hard", parseLevels)
    .action(create);
  for (const [name, summary] of [
    ["start", "Start your tournament"],
    ["stop", "End your tournament with the standings as they are"],
  ] as const) {
    about(name, summary)
      .option("--handle <NAME>", "The organizer. Default: the tournament's", parseHandle)
      .action((link: string, flags: Flags) => command(name, link, flags));
  }
  about("show", "Print the standings, and a knockout's bracket")
    .option("--json", "As the API gives them")
    .option("--csv", "For a spreadsheet")
    .action(show);
}

function parseLevels(input: string, earlier: readonly Level[] = []): Level[] {
  return [
    ...earlier,
    ...input
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(oneOf("--levels", LEVELS)),
  ];
}

async function create(
  words: string[],
  { url: given, handle, ...request }: Flags & Omit<TournamentRequest, "name">,
): Promise<void> {
  const url = serverOf(given);
  await checkServer(url);
  const account = handle ? await signInOrRegister(url, handle, false) : await requireAccount(url);
  if ("isNew" in account) console.log(`You are now ${account.handle} on ${url}. The key is saved in ${configFolder()}`);
  if (handle && !loggedInAs(url)) noteLogin(url, account.handle);
  const { invite, tournament } = await account.me.createTournament({ ...request, name: words.join(" ") });
  const [page, link] = [undefined, invite].map((secret) => url + tournamentPath({ id: tournament.id, invite: secret }));
  console.log(`${escapeUnprintable(tournament.name)} is open. Entrants open this link in a browser:
  ${link}
or enter a bot:
  battleship bot mybot.py --handle NAME --tournament '${link}'
When they are all in:
  battleship tournament start '${page}'
Anyone can follow it at that last address.`);
}

async function command(name: "start" | "stop", input: string, flags: Flags): Promise<void> {
  const { url, id } = parseTournamentLink(`tournament ${name}`, input, flags.url);
  await checkServer(url);
  const { organizer } = (await connect(url).tournament(id).read()).tournament;
  const { me } = await requireAccount(url, flags.handle ?? (keyFor(url, organizer) ? organizer : undefined));
  console.log(formatStandings((await me.tournament(id)[name]()).tournament));
}

async function show(input: string, flags: Flags & { readonly json?: true; readonly csv?: true }): Promise<void> {
  if (flags.json) forbid(flags, "--json", "csv");
  const { url, id } = parseTournamentLink("tournament show", input, flags.url);
  await checkServer(url);
  const { tournament } = await connect(url).tournament(id).read();
  console.log(
    flags.json
      ? JSON.stringify(tournament)
      : flags.csv
        ? standingsCsv(tournament).trimEnd()
        : formatStandings(tournament),
  );
}
