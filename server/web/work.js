// Who is to do what, and the plugs that cannot be done.

import {get, send} from "./api.js";
import {areaChoice, areaIn, cableLink, nameOfArea, namedCabinets} from "./areas.js";
import {doneOf, shareCell} from "./bars.js";
import {act, button, choice, count, fill, form, h, joined, options, placeOf, section, sum, tell, when} from "./dom.js";
import {namesToChoose} from "./people.js";
import {remedyList} from "./remedies.js";
import {table} from "./tables.js";

/** @typedef {{hall?: string | null, cabinet?: string | null, device?: string | null, column?: string, value?: string}} Work */
/** @typedef {{work: Work, title: string, left: number}} Offer */

/** @param {Context} context @param {Person[]} people @param {() => Work[]} chosen @param {...Node} more */
export function assignForm(context, people, chosen, ...more) {
  if (people.every(it => it.retired)) {
    return h("p", {}, h("a", {href: context.link("people")}, "Add people"), " to give them work.");
  }
  const person = choice("Give it to", "person", namesToChoose(people, "Choose"));
  person.querySelectorAll("select").forEach(it => it.setAttribute("required", ""));
  return form("Assign", async values => {
    const work = chosen();
    if (work.length === 0) {
      throw new Error("tick what is to be done first");
    }
    await send("POST", context.base + "/assignments", {work, person: values.person});
    await context.redraw();
    tell(`Assigned to ${values.person}. It is on their handheld after its next sync.`);
  }, ...more, person);
}

/** @param {Context} context @param {Work} area @returns {Promise<Offer[]>} */
async function devicesIn(context, area) {
  /** @type {{devices: RackDevice[]}} */
  const {devices} = await get(context.base + "/rack", {hall: area.hall, cabinet: area.cabinet});
  return devices.filter(it => it.name).map(device => {
    const ends = device.cages.flatMap(cage => cage.ports.flatMap(it => it.ends));
    return {work: {...area, device: device.name}, title: joined(device.rack_unit, device.name),
      left: ends.filter(it => !["passed", "mated"].includes(it.state)).length};
  });
}

/**
 * Any kept column of the schedule can group the work. Where one is called a bundle, only that is offered.
 * @param {Context} context @returns {Promise<Offer[]>}
 */
async function bundlesIn(context) {
  /** @type {{bundles: {column: string, value: string, plugs: number, done: number}[]}} */
  const {bundles} = await get(context.base + "/bundles");
  const named = bundles.filter(it => /bundle|loom/i.test(it.column));
  return (named.length > 0 ? named : bundles).map(({column, value, plugs, done}) =>
    ({work: {column, value}, title: named.length > 0 ? value : `${column}: ${value}`, left: plugs - done}));
}

/** @param {Context} context @param {Person[]} people @param {Cabinet[]} cabinets @param {Assignment[]} assignments */
function handingOut(context, people, cabinets, assignments) {
  const ticks = h("div", {class: "ticks"});
  /** @param {Offer[]} offers */
  const offer = offers => fill(ticks, offers.length === 0 && h("p", {class: "quiet"}, "The schedule names none."), offers.map(it => {
    const same = assignments.find(other => /** @type {(keyof Work)[]} */ (["hall", "cabinet", "device", "column", "value"])
      .every(name => (it.work[name] || null) === other[name]));
    return h("label", {class: "tick"}, h("input", {type: "checkbox", name: "work", value: JSON.stringify(it.work)}),
      h("span", {}, h("strong", {}, it.title), h("br"), joined(`${count(it.left)} to do`, same && same.person)));
  }));
  const allCabinets = cabinets.filter(it => it.cabinet).map(it =>
    ({work: {hall: it.hall, cabinet: it.cabinet}, title: nameOfArea(it), left: sum(it.ends) - doneOf(it.ends)}));
  const kinds = {cabinets: "Cabinets", ...allCabinets.length > 0 && {devices: "Devices"}, bundles: "Bundles"};
  const kind = h("select", {"aria-label": "What to assign"}, options(kinds, "cabinets"));
  const cabinet = areaChoice("In", namedCabinets(cabinets));
  cabinet.hidden = true;
  const onchange = () => act(async () => {
    cabinet.hidden = kind.value !== "devices";
    if (kind.value === "devices") {
      offer(await devicesIn(context, areaIn(/** @type {HTMLSelectElement} */ (cabinet.lastChild).value)));
    } else {
      offer(kind.value === "bundles" ? await bundlesIn(context) : allCabinets);
    }
  });
  offer(allCabinets);
  const chosen = () => [...ticks.querySelectorAll("input")].filter(it => it.checked).map(it => JSON.parse(it.value));
  return section("Hand out work", h("div", {class: "fields", onchange}, h("label", {}, "What", kind), cabinet),
    assignForm(context, people, chosen, ticks));
}

/** @param {Context} context @param {Assignment[]} assignments */
function assignedSection(context, assignments) {
  /** @param {Assignment} it */
  const takeBack = ({hall, cabinet, device, column, value}) =>
    send("POST", context.base + "/assignments", {work: [{hall, cabinet, device, column, value}]}).then(context.redraw);
  return section("Assigned", table(["Who", "What", "Plugs done", ""], assignments.map(it => [
    it.person, it.text, shareCell(it.done, it.plugs), context.may("lead") && button("Take back", () => takeBack(it))]),
  "Nothing is assigned. Anybody can work on any plug."));
}

/** @param {Context} context @param {Stuck["blocked"]} blocked */
function blockedSection(context, blocked) {
  /** @param {End} it */
  const clear = async ({cable, end, face}) => {
    await send("POST", context.base + "/unblocked", {cable, end, face});
    await context.redraw();
    tell(`${cable} end ${end} is back in the work.`);
  };
  return section(`Blocked: ${blocked.length}`, table(["Plug", "Place", "Why", "Reported", "", ""], blocked.map(it => [
    [cableLink(context, it.cable), " " + it.end], placeOf(it), h("strong", {}, it.reason), [it.by, h("p", {class: "quiet"}, when(it.time))],
    it.photo && h("a", {href: it.photo, target: "_blank"}, h("img", {class: "photo", src: it.photo, alt: "Photo", loading: "lazy"})),
    context.may("lead") && button("No longer blocked", () => clear(it))]), "No plug is blocked."));
}

/** @param {Context} context @param {Queue} queue */
export async function reworkSections(context, {rework, remedies}) {
  return [section(`Plugs to do again: ${rework.length}`, table(["Cable", "End", "Place", "To do", "The lead's reason", "For"],
    rework.map(it => [cableLink(context, it.cable), it.end, placeOf(it), it.why || "Clean again",
      [it.reason, h("p", {class: "quiet"}, it.ordered_by)], it.owner || "Anybody"]), "No plug is to be cleaned or replaced.")),
  await remedyList(context, remedies)];
}

/** @param {Context} context */
export async function workPage(context) {
  const [{blocked, moved}, {assignments}, {people}, {cabinets}, queue] =
    /** @type {[Stuck, {assignments: Assignment[]}, {people: Person[]}, Site, Queue]} */
    (await Promise.all(["/blocked", "/assignments", "/people", "/site", "/queue"].map(it => get(context.base + it))));
  return [h("h1", {}, "Work"), blockedSection(context, blocked), assignedSection(context, assignments),
    context.may("lead") && handingOut(context, people, cabinets, assignments), ...await reworkSections(context, queue),
    moved.length > 0 && section(`Plugs to move: ${moved.length}`, table(["Cable", "End", "Belongs in", "Now"],
      moved.map(it => [cableLink(context, it.cable), it.end, placeOf(it), it.text])))];
}
