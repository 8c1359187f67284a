// The crew lead's queue.

import {get, send} from "./api.js";
import {cableLink} from "./areas.js";
import {remarksOn, testsOf} from "./cable.js";
import {act, badge, button, choice, field, h, joined, placeOf, section, tell} from "./dom.js";
import {whileSending} from "./drafts.js";
import {namesToChoose} from "./people.js";
import {remedyList} from "./remedies.js";
import {table} from "./tables.js";
import {Viewer} from "./viewer.js";
import {reworkSections} from "./work.js";

/** @type {Record<string, [string, string]>} */
const rulings = {
  c: ["clean_again", "Clean again"], r: ["replace", "Replace"], t: ["test_mating", "Allow a test mating"], e: ["exception", "Exception"],
};

/** @typedef {{cable: string, end: string, face: string}} Case */

/** After a decision the next plug takes its place. No press counts until there has been a pause of this length. */
const pauseMs = 800;
let deafUntil = 0;
/** @type {{base: string, item: Case, undo: () => Promise<unknown>, text: string} | undefined} */
let lastDecision;

/** False for the second press of a double click, and for each that follows it closely. */
function isDeliberate() {
  const now = performance.now();
  if (now >= deafUntil) {
    return true;
  }
  deafUntil = now + pauseMs;
  return false;
}

/** @param {Context} context @param {Case | undefined} item */
function linkTo(context, item) {
  return context.link("review", item ? {cable: item.cable, end: item.end, face: item.face} : {});
}

/** @param {Case} one @param {Case} other */
function isSame(one, other) {
  return one.cable === other.cable && one.end === other.end && one.face === other.face;
}

/** @param {Context} context @param {Status} status */
export function twinAlerts(context, status) {
  const twins = status.same_site_as.map(twin => h("p", {class: "alert"},
    `Job ${twin.job} (${twin.job_id.slice(0, 8)}) seems to be of the same site. `,
    context.may("lead") && button("Bring its results into this job", async () => {
      if (confirm(`Copy the results of ${twin.job} (${twin.job_id.slice(0, 8)}) into this job? That cannot be undone.`)) {
        const report = await send("POST", context.base + "/merge", {other: twin.job_id});
        await context.redraw();
        tell(report.text);
      }
    })));
  const rivals = "The plan was revised on two devices at once. Upload the right schedule to settle it.";
  return status.rival_plans > 0 ? [h("p", {class: "alert"}, rivals), ...twins] : twins;
}

/** @param {Context} context */
function undoLine(context) {
  const decision = lastDecision;
  return decision && decision.base === context.base && h("p", {class: "undo"}, decision.text + " ", button("Undo", async () => {
    await decision.undo();
    lastDecision = undefined;
    history.replaceState(null, "", linkTo(context, decision.item));
    await context.redraw();
    tell("Taken back: " + decision.text);
  }));
}

/**
 * @param {Context} context @param {Case} item @param {{seal: string, state: string, pair?: Pair}} shown
 * @param {Person[]} people @param {Case | undefined} next
 */
function decisions(context, item, {seal, state, pair}, people, next) {
  const owners = namesToChoose(people, "Anybody");
  const form = h("form", {"class": "decide", "data-draft": JSON.stringify(item)}, choice("Rework for", "owner", owners),
    field("Reason", "reason", {maxlength: 200}));
  const reason = /** @type {HTMLInputElement} */ (form.elements.namedItem("reason"));
  /** @param {string} text @param {() => Promise<() => Promise<unknown>>} save Resolves to what undoes it. */
  const record = (text, save) => whileSending(form, async () => {
    // If it is refused, the page is drawn again with this plug, whatever has come into the queue.
    history.replaceState(null, "", linkTo(context, item));
    lastDecision = {base: context.base, item, undo: await save(), text};
    history.replaceState(null, "", linkTo(context, next));
    await context.redraw();
    deafUntil = performance.now() + pauseMs;
    tell(text);
  });
  /** @param {string} key */
  const decide = async key => {
    const [ruling, title] = rulings[key];
    if (!isDeliberate()) {
      return tell(lastDecision ? lastDecision.text : "");
    }
    const takesPassAway = ["passed", "mated"].includes(state) && ["clean_again", "replace"].includes(ruling);
    if (takesPassAway && !confirm(`${item.cable} end ${item.end} has passed. "${title}" takes its pass away. Go on?`)) {
      return;
    }
    if (ruling === "exception" && !reason.value.trim()) {
      form.dataset.asked = key;
      reason.focus();
      return tell("Why is it accepted? Type the reason, then Enter.");
    }
    await record(`${item.cable} end ${item.end}: ${title}`, async () => {
      const {event} = await send("POST", context.base + "/decisions", {...item, ...Object.fromEntries(new FormData(form)), ruling, seal});
      return () => send("POST", context.base + "/withdrawals", {events: [event], reason: "Decided by mistake"});
    });
  };
  /** @param {Pair} checked */
  const markChecked = async ({id}) => isDeliberate() && record(`${item.cable} end ${item.end}: Checked`, async () => {
    const resolve = (/** @type {string} */ text) => send("POST", context.base + "/resolutions", {ids: [id], text});
    await resolve(reason.value.trim() || "Compared the pictures: they show two different plugs");
    return () => resolve("");
  });
  form.addEventListener("submit", event => {
    event.preventDefault();
    reason.blur();
    act(async () => form.dataset.asked && decide(form.dataset.asked));
  });
  form.append(h("div", {class: "rulings"}, Object.entries(rulings).map(([key, [, title]]) =>
    button([h("kbd", {}, key.toUpperCase()), title], () => decide(key))),
  pair && button("Checked: two different plugs", () => markChecked(pair))));
  return {form, keys: Object.fromEntries(Object.keys(rulings).map(key => [key, () => act(() => decide(key))]))};
}

/**
 * The two passes that seem to show the same ferrule, side by side.
 * @param {Context} context @param {Cable} cable @param {Pair} pair
 */
async function viewerOfPair(context, cable, pair) {
  /** @type {Cable[]} */
  const both = [cable, await get(context.base + "/cable", {label: pair.other_cable})];
  const attempts = both.flatMap(({id, faces}, index) => faces.flatMap(face => face.attempts.filter(it => it.event === pair.passes[index])
    .map(it => ({...it, changes: [], title: `${id} ${face.end}`}))));
  const viewer = new Viewer({attempts}, both.flatMap(it => it.events));
  viewer.element.prepend(h("p", {}, "If the grain around the fibers is the same, one plug was inspected twice and the other never."));
  return viewer;
}

/** @param {Context} context @param {Case} item @param {End[]} waiting */
async function oneCase(context, item, waiting) {
  /** @type {[Cable, {people: Person[]}]} */
  const [cable, {people}] = await Promise.all([get(context.base + "/cable", {label: item.cable}), get(context.base + "/people")]);
  const face = cable.faces.find(it => it.end === item.end && it.face === item.face && it.decides);
  if (!face) {
    throw new Error(`${item.cable} has no such end.`);
  }
  const index = waiting.findIndex(it => isSame(it, item));
  const next = waiting.slice(index + 1).concat(waiting).find(it => !isSame(it, item));
  const pair = index >= 0 ? waiting[index].pair : undefined;
  const viewer = pair ? await viewerOfPair(context, cable, pair) : new Viewer(face, cable.events);
  const deciding = context.may("lead") ? decisions(context, item, {seal: cable.seal, state: face.state, pair}, people, next) : undefined;
  /** @type {Record<string, () => void>} */
  const keys = {
    ...viewer.keys(), ...deciding && deciding.keys,
    j: () => location.assign(linkTo(context, next)),
    k: () => location.assign(linkTo(context, waiting[(index > 0 ? index : waiting.length) - 1])),
  };
  context.onKey = key => keys[key];
  const said = cable.events.filter(it => it.end === item.end &&
    (it.without_effect || ["objection", "remark", "decision"].includes(it.kind)));
  return h("article", {},
    h("h1", {}, cableLink(context, cable.id), ` end ${item.end} `,
      item.face === "port" && "(port) ", face.ferrule !== null && `ferrule ${face.ferrule} `, badge(face.state, face.text)),
    h("p", {class: "quiet"}, placeOf(cable.ends[item.end])),
    remarksOn(cable),
    said.map(it => h("p", {}, joined(it.by, it.text, it.without_effect && "no effect: " + it.without_effect), " ",
      (it.pictures || []).slice(0, 1).map(href => h("a", {href, target: "_blank"}, "Picture")))),
    viewer.element, deciding && deciding.form,
    h("p", {class: "quiet keys"}, "J, K: next and previous · ←, →: fiber · +, −: zoom, then drag · O: overlay"),
    section("The link's tests", testsOf(cable)));
}

/** @param {Context} context @param {Queue} queue @param {Case | undefined} current */
function queueList(context, queue, current) {
  const list = h("ol", {}, queue.waiting.map(it => h("li", {},
    h("a", {href: linkTo(context, it), "aria-current": current && isSame(it, current) && "true"},
      h("strong", {}, `${it.cable} ${it.end}${it.face === "port" ? ", port" : ""}`), h("span", {}, joined(it.cabinet, it.why))))));
  requestAnimationFrame(() => {
    const open = list.querySelector("[aria-current]");
    list.scrollTop = open instanceof HTMLElement ? open.offsetTop - list.clientHeight / 2 : 0;
  });
  return h("aside", {}, undoLine(context), h("h2", {}, `Waiting: ${queue.waiting.length}`), list,
    h("h2", {}, "Also to look at"),
    h("p", {}, h("a", {href: context.link("flagged")}, `Rework: ${queue.rework.length + queue.remedies.length}`)),
    queue.flags.map(it => h("p", {}, h("a", {href: context.link("flagged", {flag: it.flag})}, `${it.text}: ${it.cables}`))));
}

/** @param {Context} context */
export async function reviewPage(context) {
  /** @type {[Status, Queue]} */
  const [status, queue] = await Promise.all([get(context.base), get(context.base + "/queue")]);
  const asked = context.query.has("cable") ? Object.fromEntries(context.query) : queue.waiting[0];
  const current = asked && {cable: asked.cable, end: asked.end, face: asked.face || "plug"};
  const shown = current ? await oneCase(context, current, queue.waiting) : h("article", {}, h("h1", {}, "Nothing waits for review"));
  return [...twinAlerts(context, status), h("div", {class: "review"}, shown, queueList(context, queue, current))];
}

/**
 * The cables with one flag, or else the rework.
 * @param {Context} context
 */
export async function flaggedPage(context) {
  const flag = context.query.get("flag");
  if (flag) {
    /** @type {{text: string, cables: string[]}} */
    const {text, cables} = await get(context.base + "/flagged", {flag});
    /** @type {Remedy[]} */
    const swaps = flag === "miswired" ? (await get(context.base + "/queue")).remedies : [];
    return [h("h1", {}, text), await remedyList(context, swaps),
      section("Cables", table(["Cable"], cables.map(it => [cableLink(context, it)])))];
  }
  return [h("h1", {}, "Rework"), ...await reworkSections(context, await get(context.base + "/queue"))];
}
