/** The shapes that classroom/lesson sends. */

/** @import { Countdown } from "../../play/pharaoh/types.js" */
/** @import { Board, Clock, Frame, Player } from "../../play/tusks/types.js" */

/** @typedef {"scarabs" | "points"} Unit */
/** @typedef {{ id: number, name: string, label: string, number: number | null }} Name */
/** @typedef {{ entrant: number, name: string, score: number, place: number, tieBreak: number | null }} Standing */
/** @typedef {Name & { joined: boolean, away: boolean, removed: boolean }} DeskPupil */
/** @typedef {{ slot: number, number: number, colour: string, scarabs: number }} Tile */

/**
 * @typedef {object} Answer
 * @property {number} slot
 * @property {string | null} proof
 * @property {string} verdict
 * @property {string} why
 * @property {boolean} late right, but the tile had all its winners
 * @property {number | null} scarabs once the round is closed
 */

/**
 * @typedef {object} Discussion
 * @property {(Tile & { proofs: { text: string, count: number }[] })[]} found
 * @property {(Tile & { way: string }) | null} unseen
 */

/**
 * What is marked optional comes with the first round.
 * @typedef {object} Race
 * @property {"class" | "teams"} way
 * @property {"ready" | "open" | "closed"} phase
 * @property {number[]} faces
 * @property {string} operations
 * @property {string[]} slots
 * @property {number} winners of each tile; 0 for everyone
 * @property {boolean} penalty
 * @property {number} number
 * @property {number} total
 * @property {boolean} [practice]
 * @property {number[] | null} [dice]
 * @property {number[] | null} [tiles]
 * @property {number[]} [gone]
 * @property {Countdown | null} [clock]
 */

/** @typedef {Race & { answer?: Answer | null, satOut?: boolean, ways?: { slot: number, ways: string[] }[] }} PupilRace */

/**
 * @typedef {Race & {
 *   teams: string[],
 *   done?: number,
 *   entrants?: number,
 *   claims?: (Answer & { entrant: number })[],
 *   satOutBy?: number[],
 *   discussion?: Discussion | null,
 * }} DeskRace
 */

/**
 * @typedef {object} Table
 * @property {number} number
 * @property {number} round
 * @property {boolean} finished
 * @property {boolean} paused
 * @property {number[] | null} dice
 * @property {{ name: string, away: boolean, score: number | null, tiles: { number: number, colour: string }[] }[]} seats
 * @property {Discussion | null} discussion of its last round
 */

/**
 * @typedef {object} Pairing
 * @property {number} number
 * @property {string} id
 * @property {{ name: string, away: boolean }[]} seats
 * @property {Frame} frame
 * @property {Partial<Record<Player, Clock>>} clocks
 * @property {boolean} finished
 * @property {Player | null} winner
 * @property {boolean} unplayed
 */

/** @typedef {{ way: "tables", operations: string, tables: Table[] }} Tables */
/** @typedef {{ way: "tournament", number: number, total: number, playing: boolean, timed: boolean, board: Board, boards: Pairing[] }} Tournament */

/** @typedef {{ held: boolean, ended: boolean, round: string, unit: Unit, finished: boolean }} Shared */
/** @typedef {{ locked: boolean, asking: string | null, moving: boolean, declined: string | null, unseated: { why: "removed" | "moved" | "merged", name: string } | null, names: (Name & { taken: boolean })[] }} Door */

/**
 * @typedef {Shared & {
 *   me: { name: string, score: number | null, place: number | null, tieBreak: number | null } | null,
 *   whatNext?: string | null,
 *   door?: Door | null,
 *   race?: PupilRace | null,
 * }} PupilView
 */

/**
 * @typedef {Shared & {
 *   locked: boolean,
 *   ranking: string,
 *   address: string | null,
 *   pupils: DeskPupil[],
 *   correction?: { number: number, said: string },
 *   requests: { number: number, label: string, moving: boolean }[],
 *   standings: Standing[],
 *   alsoTied: number,
 *   activity: DeskRace | Tables | Tournament | null,
 * }} DeskView
 */

/**
 * One round or game of a pupil's.
 * @typedef {object} WorkLine
 * @property {string} id
 * @property {number} round
 * @property {boolean} struck
 * @property {{ number: number, colour: string, proof: string, verdict: string | null, why: string | null }[]} answers
 * @property {string | null} note said in place of answers
 */

/** @typedef {{ activities: { title: string, work: WorkLine[] }[], likely: number[] }} PupilWork */

export {};
