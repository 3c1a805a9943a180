/** The page where a pupil joins a lesson: by picking a name, or typing one. */

import { button, find, html, part, redraw, setText } from "../../common/dom.js";
import { phrase } from "../../common/i18n.js";
import { Live } from "../../common/live.js";

/** @import { JoiningView } from "nolipan.classroom.lesson.lesson" */
/** @import { DoorView } from "nolipan.classroom.lesson.register" */

const MOST_SIMILAR = 4;

const name = find("#join input", HTMLInputElement);

/** @type {Live<JoiningView>} */
const lesson = new Live(({ door }) => {
  part("over").hidden = Boolean(door);
  part("asking").hidden = !door?.asking;
  part("choosing").hidden = !door || Boolean(door.asking);
  if (door) show(door);
});

/** @param {DoorView} door */
function show(door) {
  setText(part("asked-for"), door.asking ?? "");
  setText(
    part("why-waiting"),
    door.moving
      ? phrase("This seat is on another device. Your teacher can move it here with one tap.")
      : phrase("The class is locked. Your teacher can let you in with one tap."),
  );
  part("unseated").hidden = !door.unseated || Boolean(door.declined);
  setText(part("unseated"), door.unseated ? whyUnseated(door.unseated) : "");
  part("declined").hidden = !door.declined;
  setText(
    part("declined"),
    door.declined
      ? phrase("Your teacher did not let you in as {name}. Check the name, or ask your teacher.", {
          name: door.declined,
        })
      : "",
  );
  const anyFree = door.names.some(({ taken }) => !taken);
  part("locked").hidden = !door.locked;
  part("join").hidden = door.locked;
  part("free").hidden = !anyFree;
  part("returning").hidden = !door.names.some(({ taken }) => taken);
  setText(part("name-label"), anyFree ? phrase("Not on the list? Type your name") : phrase("Your name"));
  for (const entry of door.names) keyFor(entry);
  // A name that someone else picks stays in its place, so that nothing moves under a finger.
  for (const [id, key] of keys) key.hidden = !door.names.some((entry) => entry.id === id && hasKey(entry));
  redraw(part("taken-names"), door.names, () =>
    door.names.filter(({ taken }) => taken).map((entry) => nameKey(entry)),
  );
}

/** @param {NonNullable<DoorView["unseated"]>} unseated */
function whyUnseated({ why, name }) {
  if (why === "removed")
    return phrase(
      "Your teacher removed {name} from the lesson. To come back, join again under your own name.",
      {
        name,
      },
    );
  return phrase("{name} is now playing on another device.", { name });
}

/** Offers the names on the class list that hold what is being typed, so that "Ava" finds Ava Kim. */
function showSimilarNames() {
  const plain = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
  const typed = plain(name.value);
  const listed = lesson.view?.door?.names.filter(({ number }) => number !== null) ?? [];
  const similar = listed.filter((entry) => typed.length > 1 && plain(entry.name).includes(typed));
  part("on-list").hidden = !similar.length || similar.length > MOST_SIMILAR;
  redraw(part("similar-names"), similar, () => similar.map(nameKey));
}

/** @type {Map<number, HTMLButtonElement>} */
const keys = new Map();

/** @param {DoorView["names"][number]} entry */
const hasKey = ({ number, taken }) => number !== null || !taken;

/** @param {DoorView["names"][number]} entry */
function keyFor(entry) {
  if (!hasKey(entry)) return;
  const key = keys.get(entry.id) ?? part("free-names").appendChild(nameKey(entry));
  keys.set(entry.id, key);
  key.classList.toggle("taken", entry.taken);
  setText(key.lastElementChild ?? key, entry.name);
}

/** @param {DoorView["names"][number]} entry */
function nameKey({ id, number, name, label }) {
  const key = html(
    "button",
    { type: "button", class: "button", "data-pupil": id },
    number !== null && html("small", {}, number),
    " ",
    html("bdi", {}, number === null ? label : name),
  );
  key.addEventListener("click", () => lesson.act({ type: "pick", pupil: id }));
  return key;
}

/** @param {boolean} namesake */
async function join(namesake) {
  const refusal = await lesson.connection.send({ type: "join", name: name.value, namesake });
  setText(part("join-problem"), refusal?.message ?? "");
  part("join-problem").hidden = !refusal;
  button("namesake").hidden = refusal?.code !== "name-taken";
  if (refusal?.code === "name-taken") part("returning").setAttribute("open", "");
}

part("join").addEventListener("submit", (event) => {
  event.preventDefault();
  join(false);
});
name.addEventListener("input", showSimilarNames);
button("namesake").addEventListener("click", () => join(true));
button("not-me").addEventListener("click", () => lesson.act({ type: "pick", pupil: null }));
