import type { ChatMessage } from "./chat.js";

/** A model plays the user. It opens the conversation, unless the case gives an `opening`. */
export type SimulatedUser = { goal: string; maxTurns: number; opening?: string };

/** What the user says at a step of a conversation, or who decides that for any number of turns. */
export type Turn = { says: string } | SimulatedUser;

/** What a target is given at one turn. */
export type TurnInput = {
  input: string;
  /** The conversation so far, with this turn. */
  messages: ChatMessage[];
  /** New for each trial. */
  session: string;
};

/** An expectation covers the conversation up to its step, unless it is about that turn alone. */
export type TurnScope = { thisTurn?: boolean };
