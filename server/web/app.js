// The frame around the pages, and which one is shown: #/JOB/PAGE?QUERY.

import {accountPage, apiPage} from "./account.js";
import {actAs, asQuery, get, Refusal} from "./api.js";
import {cabinetPage} from "./cabinet.js";
import {cablePage} from "./cable.js";
import {devicesPage} from "./devices.js";
import {button, fill, h, onOutdated, options, part, tell} from "./dom.js";
import {dropDraft, keepDraft, restoreDraft} from "./drafts.js";
import {handoverPage} from "./handover.js";
import {homePage} from "./home.js";
import {openPage} from "./open.js";
import {peoplePage} from "./people.js";
import {plotsPage} from "./plots.js";
import {jobPage, policyPage} from "./policy.js";
import {flaggedPage, reviewPage} from "./review.js";
import {signInAgain, signInPage} from "./signin.js";
import {signoffPage} from "./signoff.js";
import {sitePage} from "./site.js";
import {uploadPage} from "./upload.js";
import {workPage} from "./work.js";

/** @typedef {import("./dom.js").Child} Child */

const ranks = ["none", "viewer", "signer", "lead", "admin"];

/**
 * A page with a `tab` is in the menu, in its `group`. Another is shown `under` one of those.
 * @type {Record<string, {draw: (context: Context) => Promise<Child[]>, tab?: string, group?: string, under?: string,
 *   role?: Role, noJob?: boolean}>}
 */
const pages = {
  home: {draw: homePage, tab: "Home", group: "Today"},
  review: {draw: reviewPage, tab: "Review", group: "Today"},
  work: {draw: workPage, tab: "Work", group: "Today"},
  open: {draw: openPage, tab: "Open items", group: "Today"},
  site: {draw: sitePage, tab: "Site", group: "The record"},
  plots: {draw: plotsPage, tab: "Progress", group: "The record"},
  upload: {draw: uploadPage, tab: "Upload", group: "The record", role: "lead", noJob: true},
  signoff: {draw: signoffPage, tab: "Sign-off", group: "Finish"},
  handover: {draw: handoverPage, tab: "Handover", group: "Finish"},
  job: {draw: jobPage, tab: "Job details", group: "Set up"},
  policy: {draw: policyPage, tab: "Policy", group: "Set up"},
  people: {draw: peoplePage, tab: "People", group: "Set up", noJob: true},
  devices: {draw: devicesPage, tab: "Devices", group: "Set up", noJob: true},
  cabinet: {draw: cabinetPage, under: "site"},
  cable: {draw: cablePage, under: "site"},
  flagged: {draw: flaggedPage, under: "review"},
  account: {draw: accountPage, role: "none", noJob: true},
  api: {draw: apiPage, role: "none", noJob: true},
};

/** @type {Context | undefined} */
let shown;
let drawings = 0;

/** @param {Context} context @param {string} name */
function isOpen(context, name) {
  const page = Object.keys(pages).includes(name) && pages[name];
  return page && (context.job || page.noJob) && context.may(page.role || "viewer");
}

/** @param {Job[]} jobs @param {Job} job */
function titleOf(jobs, job) {
  return job.job + (jobs.some(it => it !== job && it.job === job.job) ? ` (${job.job_id.slice(0, 8)})` : "");
}

/** @param {Context} context @param {string} current */
function menu(context, current) {
  const tabs = Object.entries(pages).filter(([name, page]) => page.tab && isOpen(context, name));
  const groups = [...new Set(tabs.map(([, page]) => page.group))];
  const marked = pages[current] && pages[current].under || current;
  return h("nav", {id: "menu", onclick: () => document.body.classList.remove("choosing")},
    groups.map(group => h("div", {}, h("p", {}, group), tabs.filter(([, page]) => page.group === group).map(([name, {tab}]) =>
      h("a", {href: context.link(name), "aria-current": name === marked && "page"}, tab)))),
    h("a", {class: "account", href: context.link("account")}, context.account.name));
}

/** @param {Context} context @param {Job[]} jobs @param {string} current */
function header(context, jobs, current) {
  const titles = [...context.job ? [] : [["", "Choose a job"]], ...jobs.map(it => [it.job_id, titleOf(jobs, it)])];
  const picker = h("select", {"aria-label": "Job", onchange: () => location.assign(`#/${picker.value}/`)},
    options(Object.fromEntries(titles), context.job ? context.job.job_id : ""));
  return [h("strong", {}, "Ferrule"), jobs.length > 0 && picker,
    h("button", {class: "menu", "aria-controls": "menu", onclick: () => document.body.classList.toggle("choosing")}, "Menu"),
    menu(context, current)];
}

/** @param {Account} account @param {Job | undefined} job @param {string} query @returns {Context} */
function contextFor(account, job, query) {
  return {
    account, job, redraw: draw,
    query: new URLSearchParams(query),
    base: job ? "/jobs/" + job.job_id : "",
    runsServer: account.roles["*"] === "admin",
    may: role => ranks.indexOf(job ? job.role : account.roles["*"] || "none") >= ranks.indexOf(role),
    link: (page, values = {}) => `#/${job ? job.job_id : "-"}/${page}${asQuery(values)}`,
  };
}

/** @param {Account} account @param {Job[]} jobs */
function noSuchJobPage(account, jobs) {
  return [h("h1", {}, "That job is not open to you"),
    h("p", {}, `The link leads to a job that this server does not have, or in which ${account.name} has no role. ` +
      "Its administrator can give you one."),
    h("ul", {}, jobs.map(it => h("li", {}, h("a", {href: `#/${it.job_id}/`}, titleOf(jobs, it)))))];
}

/** @param {Error} failure */
function failurePage(failure) {
  return [h("h1", {}, "This page cannot be shown"), h("p", {class: "alert"}, failure.message),
    h("div", {class: "actions"}, button("Try again", draw, "main"), button("Go back", async () => history.back()))];
}

/**
 * The server's administrator sees on every page that a backup has failed or is overdue.
 * @param {Context} context
 */
async function backupAlert(context) {
  /** @type {{warning: string | null}} */
  const {warning} = context.runsServer ? await get("/backup") : {warning: null};
  return warning && h("p", {class: "alert"}, warning);
}

/** @typedef {{header?: Child[], main: Child[], context?: Context, owner?: string}} Drawn */

/** @returns {Promise<Drawn>} */
async function pageAtAddress() {
  const [path, query = ""] = location.hash.split("?");
  const [, id = "", asked = ""] = path.split("/");
  /** @type {[Account, {jobs: Job[]}]} */
  const [account, {jobs}] = await Promise.all([get("/session"), get("/jobs")]);
  actAs(account.name, signInAgain);
  const namesJob = id !== "" && id !== "-";
  const context = contextFor(account, namesJob ? jobs.find(it => it.job_id === id) : jobs[0], query);
  if (namesJob && !context.job) {
    return {header: header(context, jobs, ""), main: noSuchJobPage(account, jobs)};
  }
  const name = [asked, "home", "upload", "account"].find(it => isOpen(context, it)) || "account";
  const practice = context.job && context.job.practice && h("p", {class: "practice"}, "PRACTICE · not a real job");
  const drawn = await Promise.all([backupAlert(context), pages[name].draw(context)]).then(
    ([backup, main]) => ({main: [practice, backup, ...main], context, owner: account.name + context.link(name)}),
    failure => ({main: failurePage(failure)}));
  return {header: header(context, jobs, name), ...drawn};
}

async function draw() {
  const drawing = ++drawings;
  shown = undefined;
  // A session that has ended leads to the sign-in page here. The draft waits meanwhile.
  actAs("");
  part("main").setAttribute("aria-busy", "true");
  /** @type {Drawn} */
  const drawn = await pageAtAddress().catch(failure =>
    failure instanceof Refusal && failure.status === 401 ? {header: [], main: [signInPage(draw)]} : {main: failurePage(failure)});
  if (drawing !== drawings) {
    return;
  }
  keepDraft();
  fill(part("header"), drawn.header || [...part("header").childNodes]);
  fill(part("main"), drawn.main).removeAttribute("aria-busy");
  shown = drawn.context;
  if (drawn.owner) {
    restoreDraft(drawn.owner);
  }
}

/**
 * A list that is closed has no use for letters, so they stay the page's keys there.
 * @param {KeyboardEvent} event
 */
function isTyping({target, key}) {
  return target instanceof Element && (target.matches("input, textarea") || target.matches("select") && key.length > 1);
}

onOutdated(draw);
window.addEventListener("hashchange", () => {
  tell("");
  dropDraft();
  draw().then(() => window.scrollTo(0, 0));
});
window.addEventListener("keydown", event => {
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.repeat;
  const isAsking = document.querySelector("dialog") !== null;
  const action = isPlain && !isAsking && !isTyping(event) && shown && shown.onKey && shown.onKey(event.key.toLowerCase());
  if (action) {
    event.preventDefault();
    action();
  }
});
draw();
