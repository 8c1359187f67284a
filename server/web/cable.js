// One link's page.

import {download, get, send} from "./api.js";
import {cableLink} from "./areas.js";
import {badge, button, h, joined, placeOf, section, tell, when} from "./dom.js";
import {table} from "./tables.js";
import {Viewer} from "./viewer.js";

/** @param {Cable} cable */
export function testsOf(cable) {
  return table(["Test", "Outcome", "Result", "Limit"], Object.values(cable.tests).map(it => [
    it.test === "otdr" ? "OTDR" : it.test[0].toUpperCase() + it.test.slice(1), badge(it.outcome),
    it.shortfalls.length > 1 ? it.shortfalls.map(each => h("p", {}, each.text)) : it.text, it.limit,
  ]), "None yet.");
}

/** @param {Cable} cable */
export function remarksOn(cable) {
  const checked = cable.same_plug_checked;
  return h("p", {class: "flags"}, cable.flag_texts.map(it => badge("flag", it)),
    cable.same_plug_as.slice(0, 3).map(it => badge(checked ? "none" : "flag", "Looks like the plug of " + it)),
    checked && "Checked by " + checked);
}

/** @param {Context} context @param {RecordedEvent} event */
async function takeBack(context, event) {
  const reason = prompt(`Take back "${event.text}"? It stays in the history. Why?`);
  if (reason !== null) {
    await send("POST", context.base + "/withdrawals", {events: [event.id], reason});
    await context.redraw();
    tell("Taken back: " + event.text);
  }
}

/** @param {Context} context @param {RecordedEvent} event */
function eventRow(context, event) {
  const standing = joined(event.withdrawn !== null && "Taken back: " + event.withdrawn,
    event.without_effect && "No effect: " + event.without_effect, event.incomplete && "Incomplete: its evidence has not arrived");
  const pictures = (event.pictures || []).map((href, index) => h("a", {href, target: "_blank"}, `Picture ${index + 1}`));
  const files = (event.files || []).map(href => h("a", {href, download: event.file_name || ""}, event.file_name || "File"));
  return [when(event.time), joined(event.by, event.device),
    [event.text, event.verdict !== "pass" && h("p", {class: "quiet"}, joined(...event.reasons || [])),
      standing && h("p", {class: "alert"}, standing)], [...pictures, ...files],
    event.can_be_withdrawn && context.may("lead") && button("Take back", () => takeBack(context, event))];
}

/** @param {Context} context @param {Place} place */
function placeLink(context, place) {
  return place.cabinet ? h("a", {href: context.link("cabinet", {hall: place.hall, cabinet: place.cabinet})}, placeOf(place))
    : placeOf(place);
}

/** @param {Context} context @param {Cable} cable @param {Face} face */
function faceSection(context, cable, face) {
  const {end} = face;
  return section(`End ${end}${face.face === "port" ? ", port" : ""}${face.ferrule === null ? "" : ", ferrule " + face.ferrule}`,
    h("p", {}, badge(face.state, face.text), " ", placeLink(context, cable.ends[end]), " ",
      face.inspection && face.decides && context.may("lead") &&
      h("a", {href: context.link("review", {cable: cable.id, end, face: face.face})}, "Decide")),
    cable.ends[end].ferrules > 0 && new Viewer(face, cable.events).element);
}

/** @param {Context} context */
export async function cablePage(context) {
  /** @type {Cable} */
  const cable = await get(context.base + "/cable", {label: context.query.get("label") || ""});
  const traces = cable.events.filter(it => it.plot && !it.incomplete && it.withdrawn === null && !it.without_effect);
  const others = cable.link_cables.filter(it => it !== cable.id);
  return [h("article", {},
    h("div", {class: "beside"}, h("h1", {}, cable.id, " ", badge(cable.level || "none", cable.level || "No level yet")),
      cable.link && cable.in_scope && button("Get its certificate", () => download(context.base + "/certificate", {label: cable.id}))),
    h("p", {class: "quiet"}, joined(cable.link !== cable.id && cable.link && "Link " + cable.link, cable.type_text, cable.fiber,
      cable.length_m !== null && cable.length_m + " m", cable.serial && "Serial " + cable.serial)),
    others.length > 0 && h("p", {class: "flags"}, "The link goes on through",
      others.map(it => cableLink(context, it))),
    cable.legs.length > 0 && h("p", {class: "flags"}, "The trunk's legs",
      cable.legs.map(it => cableLink(context, it))),
    Object.keys(cable.details).length > 0 && h("p", {class: "flags"}, Object.entries(cable.details).map(([column, value]) =>
      h("a", {href: context.link("site", {column, value})}, `${column}: ${value}`))),
    !cable.in_scope && h("p", {class: "alert"}, "This kind of cable is another crew's work."),
    remarksOn(cable),
    cable.fault_search && h("p", {class: "alert"}, "It has errors. " + cable.fault_search),
    cable.lacks.length > 0 && section("Missing for " + cable.lacks[0].level, h("ul", {}, cable.lacks.map(it => h("li", {}, it.text)))),
    cable.faces.map(it => faceSection(context, cable, it)),
    section("Tests", testsOf(cable), h("div", {class: "traces"}, traces.map(it => h("figure", {},
      h("img", {src: it.plot, alt: "OTDR trace", loading: "lazy", width: 960, height: 600}),
      h("figcaption", {}, it.file_name, " · ", when(it.time)))))),
    section("History", table(["When", "Who", "What", "Evidence", ""], cable.events.map(it => eventRow(context, it)), "Nothing yet.")))];
}
