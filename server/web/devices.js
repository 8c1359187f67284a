import {get, send} from "./api.js";
import {badge, button, field, fill, form, h, joined, section, table, when} from "./dom.js";

/** @param {number | null} seconds */
function skewOf(seconds) {
  const size = Math.abs(seconds || 0);
  /** @type {[number, string][]} */
  const units = [[31557600, "years"], [86400, "days"], [3600, "hours"], [60, "minutes"]];
  const unit = units.find(([length]) => size >= 2 * length);
  return unit && badge("flag", `Clock ${Math.round(size / unit[0])} ${unit[1]} ${Number(seconds) > 0 ? "ahead" : "behind"}`);
}

/** @param {Context} context @param {Device} device */
function actions(context, device) {
  const path = "/devices/" + device.key;
  const warning = `Revoke ${device.name} for good? What it has not sent yet will not count.`;
  return device.revoked || !context.may("admin") ? [] : [
    context.runsServer && !device.lead && button("Give lead's powers", () => send("PUT", path, {lead: true}).then(context.redraw)),
    button("Revoke", async () => confirm(warning) && send("DELETE", path).then(context.redraw))];
}

/** @param {Context} context */
function inviting(context) {
  const shown = h("div", {class: "invitation"});
  return section("Invite a device", form("Invite", async ({url, name, lead, alone}) => {
    const base = alone || !context.runsServer ? context.base : "";
    const {invitation, qr} = await send("POST", base + "/invitations", {url, name, lead: Boolean(lead)});
    fill(shown, h("img", {src: qr, alt: "The invitation as a QR code"}),
      h("p", {}, "Good once, for a week. Scan it on the kiosk's Sync page, or run:"), h("code", {}, `ferrule enroll '${invitation}'`));
  }, field("Its name", "name"), field("This server, as devices reach it", "url", {value: location.origin, required: true}),
  field("Crew leads can decide on it", "lead", {type: "checkbox"}),
  context.runsServer && context.job && field("Only this job", "alone", {type: "checkbox"})), shown);
}

/** @param {Context} context */
export async function devicesPage(context) {
  /** @type {{devices: Device[]}} */
  const {devices} = await get((context.runsServer ? "" : context.base) + "/devices");
  const rows = devices.map(it => [
    [it.name, h("p", {class: "quiet"}, it.fingerprint.slice(0, 9))],
    it.revoked ? badge("fail", "Revoked") : it.lead ? "Crew lead" : "Technician",
    [it.last_sync ? joined(when(it.last_sync), it.by === "stick" && "by stick") : "Never", " ", skewOf(it.clock_skew_s)],
    it.unsent === null ? "Not known" : `${it.unsent} events, ${it.unsent_files} files`, actions(context, it)]);
  return [h("h1", {}, "Devices"), table(["Device", "Powers", "Last sync", "Unsent then", ""], rows, "No device is enrolled."),
    ...context.may("admin") ? [inviting(context)] : []];
}
