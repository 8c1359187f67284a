// Progress, first-time passes, and how fresh each device's work is.

import {get} from "./api.js";
import {bar, doneOf, track} from "./bars.js";
import {amount, badge, button, count, day, h, percent, section, sum, when} from "./dom.js";
import {table} from "./tables.js";
import {holdLotButton, setLotHeld, warningCard} from "./warnings.js";

const mostBars = 15;

/** @param {HTMLElement[]} all @param {string} more */
function bars(all, more) {
  return all.length === 0 ? [h("p", {class: "quiet"}, "Nothing yet.")] : [...all.slice(0, mostBars),
    all.length > mostBars && h("details", {}, h("summary", {}, `${all.length - mostBars} ${more}`), all.slice(mostBars))];
}

/**
 * The worst first.
 * @param {Rate[]} counts @param {string} unnamed
 */
function rates(counts, unnamed) {
  const shares = counts.map(it => ({...it, share: it.passed_first_time / it.inspected}));
  return bars(shares.sort((one, other) => one.share - other.share).map(it =>
    bar(it.name || unnamed, track(it.share), `${percent(it.passed_first_time, it.inspected)} of ${count(it.inspected)}`)), "better ones");
}

/** @param {Device[]} devices */
function freshness(devices) {
  const ages = devices.filter(it => !it.revoked).map(it => ({...it, age: Date.now() - Date.parse(it.last_sync || "")}));
  const longest = Math.max(864e5, ...ages.map(it => it.age || 0));
  return bars(ages.sort((one, other) => (other.age || Infinity) - (one.age || Infinity)).map(it =>
    bar(it.name, track(it.last_sync ? Math.max(it.age, 0) / longest : 1), it.last_sync ? when(it.last_sync) : "Never")), "fresher ones");
}

/** @param {Context} context @param {Lot[]} lots */
function lotsSection(context, lots) {
  /** @param {Lot} it */
  const actionOn = ({lot, held}) => held ? button("Release", async () => confirm(`Release lot ${lot}?`) &&
    setLotHeld(context, lot, false, "Released in the browser")) : holdLotButton(context, lot, "Held in the browser");
  return section("Lots", table(["Lot", "Parts", "State", ""], lots.map(it =>
    [it.lot, amount(it.parts), it.held && badge("held", "Held"), context.may("lead") && actionOn(it)])));
}

/** @param {Context} context */
export async function plotsPage(context) {
  /** @type {[Status, Plots, {devices: Device[]}, {warnings: Warning[]}, {lots: Lot[]}]} */
  const [status, plots, {devices}, {warnings}, {lots}] = await Promise.all([get(context.base),
    get(context.base + "/plots", {utc_offset_minutes: String(-new Date().getTimezoneOffset())}), get(context.base + "/devices"),
    get(context.base + "/warnings"), get(context.base + "/lots")]);
  const best = Math.max(...plots.days.map(it => it.passed));
  const days = plots.days.reverse().map(it => bar(day(it.day), track(it.passed / best), count(it.passed)));
  return [h("h1", {}, `${count(doneOf(status.ends))} of ${count(sum(status.ends))} plugs are done`),
    warnings.length > 0 && section("Warnings", warnings.map(it => warningCard(context, it))),
    h("div", {class: "plots"},
      section("Plugs done per day", bars(days, "earlier days")),
      section("Time since each device last synced", freshness(devices)),
      section("Passed first time, by cabinet", rates(plots.cabinets, "No cabinet")),
      section("Passed first time, by cable lot", rates(plots.lots, "No lot")),
      section("Passed first time, by scope", rates(plots.scopes, "Not named"))),
    lots.length > 0 && lotsSection(context, lots)];
}
