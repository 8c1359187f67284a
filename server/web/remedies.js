// The plugs to swap so that miswired links come right.

import {get, send} from "./api.js";
import {cableLink} from "./areas.js";
import {act, h, options, section, tell} from "./dom.js";
import {namesToChoose} from "./people.js";
import {table} from "./tables.js";

/** @param {Context} context @param {Remedy} remedy @param {Person[]} people */
function ownerChoice(context, remedy, people) {
  const names = namesToChoose(people, "Anybody");
  if (remedy.owner) {
    names[remedy.owner] = remedy.owner;
  }
  const list = /** @type {HTMLSelectElement} */ (h("select", {"aria-label": "Rework for"}, options(names, remedy.owner || "")));
  list.addEventListener("change", () => act(async () => {
    await send("POST", context.base + "/remedies", {cable: remedy.moves[0].cable, owner: list.value});
    await context.redraw();
    tell(`For ${list.value || "anybody"}: ${remedy.text}`);
  }));
  return list;
}

/** @param {Context} context @param {Remedy[]} remedies */
export async function remedyList(context, remedies) {
  if (remedies.length === 0) {
    return h("div");
  }
  /** @type {{people: Person[]}} */
  const {people} = await get(context.base + "/people");
  return section("Plugs to swap", table(["To do", "Plugs", "For"], remedies.map(remedy => [
    h("div", {}, h("div", {}, h("strong", {}, remedy.text)), h("div", {class: "quiet"}, remedy.advice)),
    h("div", {}, remedy.moves.map(it =>
      h("div", {}, cableLink(context, it.cable), ` end ${it.end} belongs in ${it.to}`))),
    context.may("lead") ? ownerChoice(context, remedy, people) : remedy.owner || "Anybody"])));
}
