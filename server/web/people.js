// Who works at the kiosks, and who signs in here.

import {asQuery, get, send} from "./api.js";
import {act, button, choice, field, form, h, joined, options, section, table} from "./dom.js";

const kioskRoles = {technician: "Technician", lead: "Crew lead"};
const roles = {none: "None", viewer: "Viewer", signer: "Signer", lead: "Crew lead", admin: "Administrator"};

/** @param {Context} context */
async function crew(context) {
  /** @type {{people: Person[]}} */
  const {people} = await get(context.base + "/people");
  /** @param {object} change */
  const save = change => send("PUT", context.base + "/people", change).then(context.redraw);
  const leads = context.may("lead");
  return section("At the kiosks",
    table(["Name", "Role", ""], people.map(({name, role, badge, retired}) => [
      name, joined(role === "lead" ? "Crew lead" : "Technician", badge && "has a badge", retired && "off the job"),
      leads && button(retired ? "Bring back" : "Take off the job", () => save({name, retired: !retired}))]), "Nobody yet."),
    leads && form("Add or change", ({name, pin, role}) => save({name, pin: pin || null, role: role || null}),
      field("Name", "name", {required: true}), choice("Role", "role", {"": "As before, or technician", ...kioskRoles}),
      field("New PIN", "pin", {type: "password", inputmode: "numeric", autocomplete: "new-password"})));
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
  return section("In the browser",
    table(["Name", "In this job", "In all jobs", ""], listed.accounts.map(it => [
      it.name, context.job && picker(it, context.job.job_id, context.base), picker(it, "*", ""),
      runsServer && button("Remove", () => remove(it.name))])),
    form("Save the account", ({name, password, role}) =>
      send("PUT", context.base + "/accounts", {name, password: password || null, role}).then(context.redraw),
    field("Name", "name", {required: true}),
    field("New password", "password", {type: "password", minlength: 10, autocomplete: "new-password"}),
    choice(context.job ? "Role in this job" : "Role in all jobs", "role", roles, "viewer")));
}

/** @param {Context} context */
export async function peoplePage(context) {
  const sections = [...context.job ? [crew(context)] : [], ...context.may("admin") ? [accounts(context)] : []];
  return [h("h1", {}, "People"), ...await Promise.all(sections)];
}
