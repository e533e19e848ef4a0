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
export const MAX_FRUITLESS_MESSAGES = 1000;
