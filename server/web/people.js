// Who works at the kiosks, and who signs in here.

import {asQuery, get, send} from "./api.js";
import {act, button, choice, field, fill, form, h, joined, options, section, tell} from "./dom.js";
import {table} from "./tables.js";

const kioskRoles = {technician: "Technician", lead: "Crew lead"};
const roles = {none: "None", viewer: "Viewer", signer: "Signer", lead: "Crew lead", admin: "Administrator"};

const secretPin = {type: "password", inputmode: "numeric", required: true, autocomplete: "new-password"};
const secretPassword = {type: "password", minlength: 10, required: true, autocomplete: "new-password"};

/**
 * Those who can be given work, as the titles of a `choice`.
 * @param {Person[]} people @param {string} nobody The title for choosing none of them.
 * @returns {Record<string, string>}
 */
export function namesToChoose(people, nobody) {
  return Object.fromEntries([["", nobody], ...people.filter(it => !it.retired).map(it => [it.name, it.name])]);
}

/** @param {HTMLElement} holder @param {HTMLFormElement} question */
function showIn(holder, question) {
  const input = fill(holder, question).querySelector("input");
  if (input) input.focus();
}

/** @param {Context} context */
async function crew(context) {
  /** @type {{people: Person[]}} */
  const {people} = await get(context.base + "/people");
  /** @param {object} change */
  const save = change => send("PUT", context.base + "/people", change).then(context.redraw);
  const resetting = h("div");
  /** @param {string} name */
  const askForPin = async name => showIn(resetting, form("Set the PIN", async ({pin}) => {
    await save({name, pin});
    tell(`${name} has a new PIN, on each device from its next sync.`);
  }, field("New PIN for " + name, "pin", secretPin)));
  /** @param {Person} person */
  const actions = ({name, role, badge, retired}) => [
    role === "lead" ? button("Make a technician", () => save({name, role: "technician"}))
      : button("Make a crew lead", async () => confirm(`Make ${name} a crew lead?`) && save({name, role: "lead"})),
    button("New PIN", () => askForPin(name)),
    badge && button("Take the badge away", () => save({name, badge: ""})),
    button(retired ? "Bring back" : "Take off the job", () => save({name, retired: !retired}))];
  const leads = context.may("lead");
  return section("At the kiosks",
    table(["Name", "Role", ""], people.map(it => [
      it.name, joined(it.role === "lead" ? "Crew lead" : "Technician", it.badge && "has a badge", it.retired && "off the job"),
      leads && actions(it)]), "Nobody yet."), resetting,
    leads && form("Add the person", values => send("POST", context.base + "/people", values).then(context.redraw),
      field("Name", "name", {required: true}), choice("Role", "role", kioskRoles), field("PIN", "pin", secretPin)));
}

/** @param {Context} context */
async function accounts(context) {
  const {runsServer} = context;
  /** @type {{accounts: Account[]}} */
  const listed = await get((runsServer ? "" : context.base) + "/accounts");
  /** @param {Account} account @param {string} job @param {string} base */
  const picker = (account, job, base) => {
    const onchange = () => act(() => send("PUT", base + "/accounts", {name: account.name, role: it.value}).finally(context.redraw));
    const it = h("select", {"aria-label": "Role of " + account.name, disabled: !base && !runsServer, onchange},
      options(roles, account.roles[job] || "none"));
    return it;
  };
  /** @param {string} name */
  const remove = async name => confirm(`Remove the account of ${name}?`) &&
    send("DELETE", "/accounts" + asQuery({name})).then(context.redraw);
  const resetting = h("div");
  /** @param {string} name */
  const askForPassword = async name => showIn(resetting, form("Reset the password", async ({password}) => {
    await send("PUT", "/accounts", {name, password});
    await context.redraw();
    tell(`${name} has a new password and the same roles. Their sessions and tokens have ended.`);
  }, field(`New password for ${name}, in all their jobs`, "password", secretPassword)));
  const roleChoice = () => choice(context.job ? "Role in this job" : "Role in all jobs", "role", roles, "viewer");
  /** @param {string} method @returns {(values: Record<string, string>) => Promise<void>} */
  const saving = method => values => send(method, context.base + "/accounts", values).then(context.redraw);
  return section("In the browser",
    table(["Name", "In this job", "In all jobs", ""], listed.accounts.map(it => [
      it.name, context.job && picker(it, context.job.job_id, context.base), picker(it, "*", ""),
      runsServer && [button("New password", () => askForPassword(it.name)), button("Remove", () => remove(it.name))]])), resetting,
    form("Add the account", saving("POST"), field("Name", "name", {required: true}), field("Password", "password", secretPassword),
      roleChoice()),
    !runsServer && form("Give the role", saving("PUT"), field("Account of another job", "name", {required: true}), roleChoice()));
}

/** @param {Context} context */
export async function peoplePage(context) {
  const sections = [...context.job ? [crew(context)] : [], ...context.may("admin") ? [accounts(context)] : []];
  return [h("h1", {}, "People"), ...await Promise.all(sections)];
}
