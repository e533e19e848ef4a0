export const MAX_BODY_BYTES = 16 * 1024;
/** The deepest valid body, a list of ships with their cells, has five levels. */
export const MAX_JSON_DEPTH = 8;
export const MAX_KEY_LENGTH = 128;
/** A key that can fetch a token again must be as hard to guess as one. */
export const MIN_SECRET_KEY_LENGTH = 22;
/** For sockets, and separately for long polls. */
export const MAX_CONNECTIONS_PER_SEAT = 8;
export const MAX_SPECTATORS = 500;
/** Refused or repeated messages on one socket, with no accepted command between them. */
export const MAX_WASTED_MESSAGES = 1000;
/** After one game. Each but the first follows one that was called off. */
export const MAX_REMATCH_OFFERS = 3;

export const MAX_WEBHOOK_URL_LENGTH = 2000;
/** In one message. */
export const MAX_WEBHOOK_EVENTS = 500;
/** By one seat in one game. */
export const MAX_WEBHOOK_PUTS = 20;

/** Of one player, apart from those of tournaments. */
export const MAX_UNFINISHED_GAMES = 50;
/** Waiting, from one player to another. */
export const MAX_CHALLENGES = 3;
/** Somebody who could leave the games that go badly unfinished would be rated by their best ones alone. */
export const MAX_RATED_AGAINST_COMPUTER = 3;
export const MAX_OFFERS_SHOWN = 20;
export const MAX_RESULTS_KEPT = 1000;
export const USUAL_PAGE = 20;
export const MAX_PAGE = 100;
export const MAX_TOURNAMENTS_RUN = 5;
export const MAX_TOURNAMENTS_ENTERED = 10;
