/**
 * Sends a learner's answers to the profile that the page shows, and keeps unfinished work across a reload.
 */

import { find, part } from "../common/dom.js";
import { loadSafely } from "../common/navigation.js";
import { notify } from "../common/notice.js";
import { showTrouble } from "../common/offline.js";
import { pageAddress } from "../common/platform.js";
import { ask } from "../common/requests.js";
import { keep, kept } from "../common/tab-storage.js";
import { openDialog } from "../common/tap-guard.js";
import { caughtUp, deliver, onDelay } from "./outbox.js";

const profile = part("profile").dataset.profile ?? "";

/** @type {(message: string, code?: string) => void} */
function explain(message, code) {
  if (code === "profile-gone") openDialog(find("#profile-gone", HTMLDialogElement));
  else notify(message);
}

/**
 * Asks for something that is of use only now, such as a hint. A failure is reported, and gives null.
 * @param {string} path
 * @param {object} body
 */
export const askAsLearner = (path, body) => ask(path, body, explain, { "nolipan-profile": profile });

/**
 * Sends work, and waits for the answer however long the network is down. A refusal is reported, and gives null.
 * @param {string} path
 * @param {object} body
 * @param {number} [made] the time of day at which the work was done
 * @param {boolean} [again] whether it was first sent before a reload
 */
export async function sendWork(path, body, made = Date.now(), again = false) {
  const { ok, answer } = await sendWorkForReply(path, body, made, again);
  return ok ? answer : null;
}

/**
 * Sends work like `sendWork`, and gives the whole reply, for a page that goes on showing why it was refused.
 * @param {string} path
 * @param {object} body
 */
export async function sendWorkForReply(path, body, made = Date.now(), again = false) {
  const reply = await deliver({ path, body, profile, made }, again);
  showTrouble(null);
  if (!reply.ok) explain(reply.answer.message, reply.answer.code);
  return reply;
}

/**
 * A value that this tab keeps for this page and this profile. `before` is what it was when the page loaded.
 * @param {string} what
 * @returns {{ before: any, keep(value: unknown): void }}
 */
export function keptHere(what) {
  const name = `${what} ${profile} ${pageAddress().pathname}`;
  return { before: kept(name), keep: (value) => keep(name, value) };
}

/** Loads the page again if work from an earlier visit arrives after it, since the page does not show that work. */
export async function reloadWhenCaughtUp() {
  if (await caughtUp) loadSafely(pageAddress().href, () => {});
}

onDelay((reason) => showTrouble({ unsent: true, reason }));
caughtUp.then(() => showTrouble(null));
