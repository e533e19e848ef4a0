// What two people may say to each other. There is no free text, so there is nothing to moderate.

export const PHRASES = [
  "hello",
  "good-luck",
  "nice-shot",
  "oops",
  "so-close",
  "good-game",
  "thanks",
  "one-more",
] as const;

export type Phrase = (typeof PHRASES)[number];

/** By one seat in one game. */
export const MAX_PHRASES = 20;
