export const SUBPROTOCOL = "battleship.v1";

export const CLOSE_MISUSED = 1008;
export const CLOSE_REPLACED = 4000;
/** The game, player or tournament is deleted, or the key no longer works. */
export const CLOSE_GONE = 4004;
