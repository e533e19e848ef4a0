import { PRESETS } from "../domain/presets.ts";

const presets = Object.values(PRESETS).map(({ name, description }) => `  ${name.padEnd(12)}${description}`);

export const USAGE = `Usage:
  battleship play [PRESET] [options]
  battleship serve [--port N] [--data DIR]

Presets:
${presets.join("\n")}

Options for play:
  --opponent WHO   computer, friend (prints an invite), match (whoever comes next),
                   hotseat (two people at this keyboard) or none. Default: the preset's
  --join LINK      Join a friend's game from their invite link
  --level LEVEL    easy, medium, hard or expert
  --pool NAME      Be matched only with those who name the same pool
  --name NAME      Your name, instead of being asked
  --random         Place the ships at random, instead of being asked
  --hints          Allow the hint command
  --cheat          Allow the cheat command
  --rules JSON     Override rules, as in '{"rows": 8, "ships": [4, 3, 2]}'
  --seed SEED      Make a game against the computer repeatable
  --url URL        The server. Default: a private one that lasts for this game.
                   If it needs a create key, put that in CREATE_KEY

Options for serve:
  --port N         Default: 8787, on 127.0.0.1
  --data DIR       Where games are kept. Default: .battleship

  -h, --help       Show this text
  -v, --version    Show the version`;
