// Progress, first-time passes, and how fresh each device's work is.

import {get} from "./api.js";
import {h, section, sum, when} from "./dom.js";

const mostBars = 15;

/** @param {string} name @param {number} share @param {string} text */
function bar(name, share, text) {
  const length = h("span", {class: "length"});
  length.style.width = 100 * share + "%";
  return h("div", {class: "bar"}, h("span", {}, name), h("span", {class: "track"}, length), h("span", {class: "quiet"}, text));
}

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
    bar(it.name || unnamed, it.share, `${Math.floor(100 * it.share)}% of ${it.inspected.toLocaleString()}`)), "better ones");
}

/** @param {Device[]} devices */
function freshness(devices) {
  const ages = devices.filter(it => !it.revoked).map(it => ({...it, age: Date.now() - Date.parse(it.last_sync || "")}));
  const longest = Math.max(864e5, ...ages.map(it => it.age || 0));
  return bars(ages.sort((one, other) => (other.age || Infinity) - (one.age || Infinity)).map(it =>
    bar(it.name, it.last_sync ? Math.max(it.age, 0) / longest : 1, it.last_sync ? when(it.last_sync) : "Never")), "fresher ones");
}

/** @param {Context} context */
export async function plotsPage(context) {
  /** @type {[Status, Plots, {devices: Device[]}]} */
  const [status, plots, {devices}] = await Promise.all([get(context.base),
    get(context.base + "/plots", {utc_offset_minutes: String(-new Date().getTimezoneOffset())}), get(context.base + "/devices")]);
  const best = Math.max(...plots.days.map(it => it.passed));
  const done = status.ends.passed + status.ends.mated;
  const days = plots.days.reverse().map(it => bar(it.day, it.passed / best, it.passed.toLocaleString()));
  return [h("h1", {}, `${done.toLocaleString()} of ${sum(status.ends).toLocaleString()} plugs have passed`),
    h("div", {class: "plots"},
      section("Plugs passed per day", bars(days, "earlier days")),
      section("Time since each device last synced", freshness(devices)),
      section("Passed first time, by cabinet", rates(plots.cabinets, "No cabinet")),
      section("Passed first time, by cable lot", rates(plots.lots, "No lot")),
      section("Passed first time, by scope", rates(plots.scopes, "Not named")))];
}
