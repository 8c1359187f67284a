// What stands between the job and its final package, and the documents.

import {download, get} from "./api.js";
import {areaChoice, areaIn, areasOf, namedCabinets} from "./areas.js";
import {levels} from "./bars.js";
import {button, choice, count, counted, field, form, h, later, section} from "./dom.js";
import {Downloads} from "./downloads.js";
import {signaturesSection} from "./signatures.js";

/** @typedef {import("./areas.js").Area} Area */

/** @param {boolean} isDone @param {string} text @param {string} [href] @param {string} [action] */
function checkLine(isDone, text, href, action) {
  return h("li", {class: isDone ? "met" : "unmet"}, h("span", {class: "mark"}, isDone ? "✓" : "✗"),
    h("span", {}, text), !isDone && href && h("a", {href}, action));
}

/** @param {Context} context @param {Area} area @param {Status} status */
async function whatIsLeft(context, area, status) {
  /** @type {[Readiness, {devices: Device[]}]} */
  const [ready, {devices}] = await Promise.all([get(context.base + "/readiness", area), get(context.base + "/devices")]);
  const {target_level: level, verdicts, links} = ready;
  const signing = context.link("signoff", {...area, step: level === "L5" ? "L5 operator" : level});
  const short = verdicts.fail + verdicts.incomplete;
  const behind = devices.filter(it => !it.revoked && (it.unsent || it.unsent_files)).map(it => it.name);
  const excepted = ready.signed_as_exceptions > 0 ? `, with ${counted(ready.signed_as_exceptions, "exception", "exceptions")}` : "";
  return [h("h2", {class: ready.final ? "verdict good" : "verdict"}, ready.final ? `Ready for a final package at ${level}${excepted}`
    : "A package made now would be a DRAFT"),
  h("ul", {class: "checks"},
    checkLine(short === 0, short === 0 ? `All ${counted(links, "link passes", "links pass")} at ${levels[level]}`
      : `${count(links - short)} of ${count(links)} links pass at ${levels[level]}. Failed: ${count(verdicts.fail)}. ` +
        `Incomplete: ${count(verdicts.incomplete)}.`, signing, "See which"),
    checkLine(ready.unresolved_items === 0, ready.unresolved_items === 0 ? "No open item waits for a signer"
      : counted(ready.unresolved_items, "open item waits", "open items wait") + " for a signer", context.link("open"), "Settle"),
    checkLine(behind.length === 0, behind.length === 0 ? "No handheld had work left to send at its last sync"
      : "Work was left unsent on: " + behind.join(", "), context.link("devices"), "See when"),
    checkLine(status.files_awaited === 0, status.files_awaited === 0 ? "All pictures and files have arrived"
      : counted(status.files_awaited, "file has", "files have") + " not arrived", context.link("devices"), "See the handhelds"),
    checkLine(ready.unsigned === 0, ready.unsigned === 0 ? `Every link is signed at ${level}`
      : `${counted(ready.unsigned, "link is", "links are")} not signed at ${level}${level === "L5" ? " by all three parties" : ""}`,
    signing, "Sign " + level)),
  h("p", {class: "quiet"}, `The job ends at ${levels[level]}. `,
    context.may("lead") && h("a", {href: context.link("job")}, "Change that"))];
}

/** @param {Context} context @param {Area} area @param {Download[]} made */
function packageSection(context, area, made) {
  const downloads = new Downloads(context, made, it => it.what === "package");
  return section("The package",
    form("Make the package", ({certificates, returns}) =>
      downloads.start({what: "package", ...area, certificates, returns: Boolean(returns)}),
      choice("Certificates", "certificates", {cabinets: "A PDF for each cabinet", links: "A PDF for each link", none: "None"}),
      field("With the sheet of rejected parts", "returns", {type: "checkbox"})), downloads.element);
}

/** @param {Context} context @param {Cabinet[]} cabinets @param {Download[]} made */
function documentsSection(context, cabinets, made) {
  const downloads = new Downloads(context, made, it => it.what === "certificates");
  const named = namedCabinets(cabinets);
  return section("Other documents", h("h3", {}, "Daily report"),
    form("Get the report", values => download(context.base + "/daily-report", values),
      field("Day (default: today)", "day", {type: "date"}), choice("As", "format", {pdf: "PDF", xlsx: "Workbook"})),
    h("h3", {}, "Certificates"), h("p", {class: "quiet"}, "One link's certificate is on that link's page."),
    named.length > 0 && form("Make them", ({area}) => downloads.start({what: "certificates", ...areaIn(area)}),
      areaChoice("Of cabinet", named)),
    downloads.element, h("h3", {}, "The plan"), button("Get it as a schedule", () => download(context.base + "/schedule")));
}

/** @param {Context} context */
export async function handoverPage(context) {
  const area = {hall: context.query.get("hall"), cabinet: context.query.get("cabinet")};
  const [status, {cabinets}, {downloads}] = /** @type {[Status, Site, {downloads: Download[]}]} */
    (await Promise.all(["", "/site", "/downloads"].map(it => get(context.base + it))));
  const picker = areaChoice("Hand over", areasOf(cabinets), area);
  picker.addEventListener("change", event =>
    location.assign(context.link("handover", areaIn(/** @type {HTMLSelectElement} */ (event.target).value))));
  return [h("div", {class: "beside"}, h("h1", {}, "Handover"), picker), h("div", {class: "columns"},
    h("div", {}, h("section", {}, later(() => whatIsLeft(context, area, status))), signaturesSection(context),
      section("The job's fingerprint", h("p", {}, h("code", {class: "fingerprint"}, status.root)),
        h("p", {class: "quiet"}, "Give it to the customer apart from the package. With it they can check that the package is yours: ",
          h("code", {}, "ferrule verify FOLDER --trust FINGERPRINT")))),
    h("div", {}, packageSection(context, area, downloads), documentsSection(context, cabinets, downloads)))];
}
