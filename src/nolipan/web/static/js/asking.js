/** A question to the server outside any room. */

import { watchLink } from "./link.js";
import { notify } from "./notice.js";
import { phrase } from "./words.js";

const LONGEST_ANSWER_MS = 60_000;

/**
 * Posts `body`, or gets the path if there is none. A refusal or a lost link is reported, and gives null.
 * @param {string} path
 * @param {object} [body]
 * @param {(message: string) => void} report
 * @returns {Promise<any>}
 */
export async function ask(path, body, report = notify) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), LONGEST_ANSWER_MS);
  const endWatch = watchLink(() => request.abort());
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: { accept: "application/json", "content-type": "application/json" },
      body: body && JSON.stringify(body),
      signal: request.signal,
    });
    const answer = await response.json();
    if (response.ok) return answer;
    report(answer.message);
  } catch {
    report(phrase("The server cannot be reached. Try again."));
  } finally {
    clearTimeout(timer);
    endWatch();
  }
  return null;
}

/** @type {(path: string, values: Record<string, string>) => string} */
export const address = (path, values) => `${path}?${new URLSearchParams(values)}`;
