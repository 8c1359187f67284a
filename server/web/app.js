// The frame around the pages, and which one is shown: #/JOB/PAGE?QUERY.

import {accountPage, apiPage} from "./account.js";
import {asQuery, get, Refusal, send} from "./api.js";
import {cablePage} from "./cable.js";
import {devicesPage} from "./devices.js";
import {field, fill, form, h, options, part, tell} from "./dom.js";
import {peoplePage} from "./people.js";
import {plotsPage} from "./plots.js";
import {policyPage} from "./policy.js";
import {flaggedPage, reviewPage} from "./review.js";
import {signoffPage} from "./signoff.js";
import {sitePage} from "./site.js";
import {uploadPage} from "./upload.js";

const ranks = ["none", "viewer", "signer", "lead", "admin"];

/** @type {Record<string, {draw: (context: Context) => Promise<Node[]>, tab?: string, role?: Role, noJob?: boolean}>} */
const pages = {
  review: {draw: reviewPage, tab: "Review"},
  site: {draw: sitePage, tab: "Site"},
  plots: {draw: plotsPage, tab: "Progress"},
  signoff: {draw: signoffPage, tab: "Sign-off"},
  upload: {draw: uploadPage, tab: "Upload", role: "lead", noJob: true},
  policy: {draw: policyPage, tab: "Policy"},
  people: {draw: peoplePage, tab: "People", noJob: true},
  devices: {draw: devicesPage, tab: "Devices", noJob: true},
  cable: {draw: cablePage},
  flagged: {draw: flaggedPage},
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

/** @param {Context} context @param {Job[]} jobs @param {string} current */
function header(context, jobs, current) {
  /** @param {Job} job */
  const titleOf = job => job.job + (jobs.some(it => it !== job && it.job === job.job) ? ` (${job.job_id.slice(0, 8)})` : "");
  const picker = h("select", {"aria-label": "Job", onchange: () => location.assign(`#/${picker.value}/`)},
    options(Object.fromEntries(jobs.map(it => [it.job_id, titleOf(it)])), context.job ? context.job.job_id : null));
  const tabs = Object.entries(pages).filter(([name, page]) => page.tab && isOpen(context, name));
  return [
    h("strong", {}, "Ferrule"), jobs.length > 0 && picker,
    h("nav", {}, tabs.map(([name, {tab}]) => h("a", {href: context.link(name), "aria-current": name === current && "page"}, tab))),
    h("a", {class: "account", href: context.link("account")}, context.account.name),
    context.job && context.job.practice && h("p", {class: "practice"}, "PRACTICE · not a real job"),
  ];
}

function signInPage() {
  const signIn = form("Sign in", values => send("POST", "/session", values).then(draw),
    field("Name", "name", {required: true, autofocus: true, autocomplete: "username"}),
    field("Password", "password", {type: "password", required: true, autocomplete: "current-password"}));
  return h("div", {class: "sign-in"}, h("h1", {}, "Ferrule"), signIn);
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

async function draw() {
  const drawing = ++drawings;
  const [path, query = ""] = location.hash.split("?");
  const [, id, asked = ""] = path.split("/");
  shown = undefined;
  part("main").setAttribute("aria-busy", "true");
  /** @type {[import("./dom.js").Child[] | undefined, Node[], Context?]} */
  let drawn = [undefined, []];
  try {
    /** @type {[Account, {jobs: Job[]}]} */
    const [account, {jobs}] = await Promise.all([get("/session"), get("/jobs")]);
    const context = contextFor(account, jobs.find(it => it.job_id === id) || jobs[0], query);
    const name = [asked, "review", "upload", "account"].find(it => isOpen(context, it)) || "account";
    drawn = [header(context, jobs, name), []];
    drawn = [drawn[0], await pages[name].draw(context), context];
  } catch (failure) {
    const isSignedOut = failure instanceof Refusal && failure.status === 401;
    drawn = isSignedOut ? [[], [signInPage()]] : [drawn[0], [h("p", {class: "alert"}, /** @type {Error} */ (failure).message)]];
  }
  if (drawing === drawings) {
    fill(part("header"), drawn[0] || [...part("header").childNodes]);
    fill(part("main"), drawn[1]).removeAttribute("aria-busy");
    shown = drawn[2];
  }
}

window.addEventListener("hashchange", () => {
  tell("");
  draw().then(() => window.scrollTo(0, 0));
});
window.addEventListener("keydown", event => {
  const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.repeat;
  const action = isPlain && !isTyping && shown && shown.onKey && shown.onKey(event.key.toLowerCase());
  if (action) {
    event.preventDefault();
    action();
  }
});
draw();
