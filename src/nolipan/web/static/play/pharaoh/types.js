/** The shapes that rooms/pharaoh_view.py sends. */

/** @typedef {{ seconds: number, left: number }} Countdown */

/**
 * @typedef {object} Claim
 * @property {number} seat
 * @property {number} slot
 * @property {boolean} answered
 * @property {string | null} proof
 * @property {{ verdict: string, why: string, scarabs: number } | null} result once the round is over
 */

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {"taking" | "proving" | "over"} phase
 * @property {number[] | null} dice null while paused
 * @property {number[] | null} tiles null while paused
 * @property {Record<string, number>} piles
 * @property {Countdown | null} hourglass
 * @property {{ total: number, gain: number, passed: boolean, proofClock: Countdown | null }[]} seats
 * @property {Claim[]} claims
 * @property {{ slot: number, ways: string[] }[]} ways
 */

/**
 * @typedef {import("../room.js").RoomView & {
 *   expert: boolean,
 *   sharedScreen: boolean,
 *   roundLimit: number | null,
 *   faces: number[],
 *   operations: string,
 *   slots: string[],
 *   places: number[],
 *   rounds: Round[],
 *   paused: boolean,
 *   pausedBy: number | null,
 *   bestBefore: number | null,
 *   best: number | null,
 *   headline: string | null,
 *   whyItEnded: string | null,
 * }} PharaohView
 */

export {};
