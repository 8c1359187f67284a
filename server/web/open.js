// What a signer has to resolve.

import {get} from "./api.js";
import {h, section, table} from "./dom.js";

const mostRows = 500;

/** @param {Context} context */
export async function openItemsSection(context) {
  /** @type {{open: OpenItem[]}} */
  const {open} = await get(context.base + "/open-items");
  /** @param {OpenItem} it */
  const cableOf = it => it.cable && !["left_out_row", "removed_fail"].includes(it.what)
    ? h("a", {href: context.link("cable", {label: it.cable})}, it.cable) : it.cable;
  return section(`Open items: ${open.length}`,
    open.length > 0 && h("p", {class: "quiet"}, "Put each right, or resolve it when you sign."),
    table(["Cable", "What", "Why"], open.slice(0, mostRows).map(it => [cableOf(it), it.title, it.text]), "Nothing is open."),
    open.length > mostRows && h("p", {class: "quiet"}, `These are the first ${mostRows}.`));
}
