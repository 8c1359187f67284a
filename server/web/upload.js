// Schedules, lists and test files. Each is previewed before it is saved.

import {Refusal, send} from "./api.js";
import {act, badge, button, choice, field, fill, h, joined, options, section, table, tell} from "./dom.js";

const largestUpload = 64 * 2 ** 20;
const mostRows = 500;

/** @param {File} file @returns {Promise<{name: string, content: string}>} */
function contentOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({name: file.webkitRelativePath || file.name, content: String(reader.result).split(",")[1] || ""});
    reader.onerror = () => reject(new Error(file.name + " cannot be read"));
    reader.readAsDataURL(file);
  });
}

/** @param {HTMLElement} holder @returns {File[]} */
function filesIn(holder) {
  const files = [...holder.querySelectorAll("input")].flatMap(it => [...it.files || []]).filter(it => !it.name.startsWith("."));
  if (files.reduce((all, it) => all + it.size, 0) > largestUpload) {
    throw new Error("that is over the limit of 64 MB at a time");
  }
  return files;
}

/** @param {HTMLFormElement} form */
function filledIn(form) {
  return Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
}

/** @param {string} title @param {string[]} lines */
function listOf(title, lines) {
  return lines.length > 0 && h("details", {open: lines.length <= 10}, h("summary", {}, `${title}: ${lines.length}`),
    h("ul", {}, lines.slice(0, mostRows).map(it => h("li", {}, it)), lines.length > mostRows && h("li", {}, "…")));
}

/** @param {Problem[]} problems */
function problemTexts(problems) {
  return problems.map(it => joined(it.sheet, it.row !== null && "Row " + it.row, it.message));
}

/**
 * The user's corrections go into `mapping`.
 * @param {TableReport} report @param {Record<string, string>} mapping @param {() => Promise<void>} show
 */
function columnsOf(report, mapping, show, isOpen = Boolean(report.error)) {
  /** @param {string} name @param {string} column */
  const remap = (name, column) => act(() => {
    Object.keys(mapping).filter(it => column && mapping[it] === column).forEach(it => delete mapping[it]);
    mapping[column && (report.repeatable || []).includes(name) ? `${name} #${column}` : name] = column;
    return show();
  });
  const read = report.mapping.filter(it => !it.skipped);
  const fields = Object.fromEntries([["", "Not used"], ...report.fields.map(it => [it, it])]);
  return (read.length > 0 ? read : report.mapping).map(layout => h("details", {open: isOpen},
    h("summary", {}, joined("Columns", layout.sheet, layout.header_row !== null && "header in row " + layout.header_row)),
    table(["Column", "Header", "Holds"], layout.columns.map(it => {
      const onchange = () => picker.value ? remap(picker.value, it.column) : remap(it.field || "", "");
      const picker = h("select", {"aria-label": "Column " + it.column, onchange}, options(fields, it.field || ""));
      return [it.column, it.header, picker];
    }))));
}

/** @param {HTMLFormElement} form @param {Record<string, string>} mapping @param {() => Promise<void>} show */
function previewOnChange(form, mapping, show) {
  form.addEventListener("submit", event => event.preventDefault());
  form.addEventListener("change", event => {
    if (event.target instanceof HTMLInputElement && event.target.type === "file") {
      Object.keys(mapping).forEach(it => delete mapping[it]);
    }
    act(show);
  });
}

/**
 * @param {Context} context @param {string} title @param {string} path @param {HTMLElement[]} more Its other fields.
 */
function tableUpload(context, title, path, more) {
  /** @type {Record<string, string>} */
  const mapping = {};
  const preview = h("div", {class: "preview"});
  const form = h("form", {}, field("CSV or xlsx file", "", {type: "file"}), more, field("Sheet", "sheet", {placeholder: "All"}),
    field("Header row", "header_row", {type: "number", min: 1, placeholder: "Found"}));
  /** @param {boolean} isPreview @returns {Promise<TableReport>} */
  const post = async isPreview => {
    const {adds, header_row: row, ...values} = filledIn(form);
    const file = await contentOf(filesIn(form)[0]);
    return send("POST", path, {...values, ...file, mapping, adds: adds && true, header_row: Number(row || 0), dry_run: isPreview});
  };
  const save = async () => {
    const report = await post(false);
    history.replaceState(null, "", report.job_id ? `#/${report.job_id}/site` : location.hash);
    await context.redraw();
    tell("Saved: " + report.text);
  };
  const show = async () => {
    fill(preview);
    /** @type {TableReport | false} */
    const report = filesIn(form).length > 0 && await post(true).catch(failure => {
      if (failure instanceof Refusal && "mapping" in failure.answer) {
        return /** @type {any} */ (failure.answer);
      }
      throw failure;
    });
    fill(preview, report && [
      h("p", {class: report.error ? "alert" : "summary"}, report.error || report.text),
      h("ul", {}, (report.preview || []).map(it => h("li", {}, it.id && h("strong", {}, it.id + ": "), it.text))),
      listOf("Problems", problemTexts(report.problems)), listOf("Changes", (report.changes || []).map(it => it.text)),
      ...columnsOf(report, mapping, show),
      !report.error && button("Save", save, "main")]);
  };
  previewOnChange(form, mapping, show);
  return section(title, form, preview);
}

/** @param {Context} context */
function testUpload(context) {
  /** @type {Record<string, string>} */
  const mapping = {};
  const preview = h("div", {class: "preview"});
  const form = h("form", {}, field("Files", "", {type: "file", multiple: true}),
    field("Or a folder", "", {type: "file", webkitdirectory: true}), field("Cable", "cable", {placeholder: "Each finds its own"}),
    field("End", "end"), choice("They are", "as", {"": "Field tests", factory: "Factory data", workload: "Workload reports"}),
    field("Leg of a split port", "leg", {type: "number", min: 1}),
    field("This is the retest, measured after the FAIL or the repair", "retest", {type: "checkbox"}));
  /** @param {boolean} isPreview */
  const post = async isPreview => {
    fill(preview);
    const files = await Promise.all(filesIn(form).map(async it => ({
      ...await contentOf(it), changed_s: Math.floor(it.lastModified / 1000),
    })));
    if (files.length === 0) {
      return;
    }
    const {leg, retest, ...values} = filledIn(form);
    const request = {...values, files, mapping, leg: Number(leg || 0), retest: Boolean(retest), dry_run: isPreview};
    /** @type {TableReport & {files: AttachedFile[]}} */
    const report = await send("POST", context.base + "/test-files", request);
    if (!isPreview) {
      // The next file must not become a retest because this one was.
      /** @type {HTMLInputElement} */ (form.elements.namedItem("retest")).checked = false;
    }
    const hasUnread = report.files.some(it => it.unread.length > 0);
    fill(preview, h("p", {class: "summary"}, (isPreview ? "Not saved yet: " : "Saved: ") + report.text),
      isPreview && columnsOf(report, mapping, () => post(true), hasUnread), isPreview && button("Save", () => post(false), "main"),
      table(["File", "Outcome", "Results"], report.files.slice(0, mostRows).map(it => [it.file, it.outcome && badge(it.outcome), [
        it.summary, it.unread.length > 0 && h("p", {class: "alert"}, "Not understood: " + it.unread.join(", ")),
        listOf("Results", it.results.map(each => joined(each.cable, each.test, each.text, each.limit && "Limit: " + each.limit))),
        listOf("Problems", problemTexts(it.problems))]])));
  };
  previewOnChange(form, mapping, () => post(true));
  return section("Test files", h("p", {class: "quiet"}, "OTDR traces, loss tables and link counters."), form, preview);
}

/** For what the schedule does not say. */
function defaults() {
  const connectors = Object.fromEntries(["lc", "mpo8", "mpo12", "mpo16", "mpo24", "mpo32"].map(it => [it, it.toUpperCase()]));
  return [choice("Connector, if not given", "connector", {"": "Not known", ...connectors}),
    choice("Polish, if not given", "polish", {"": "Not known", pc: "PC", apc: "APC"}),
    field("Fiber, if not given", "fiber", {placeholder: "OM4"})];
}

/** @param {Context} context */
export async function uploadPage(context) {
  const adds = field("Keep the cables that the file lacks", "adds", {type: "checkbox"});
  const ofJob = !context.job ? [] : [
    tableUpload(context, "Revise the schedule", context.base + "/schedule", [...defaults(), adds]), testUpload(context),
    tableUpload(context, "Parts list", context.base + "/parts", []), tableUpload(context, "NIC register", context.base + "/nics", [])];
  const name = field("Name of the job", "job_name", {placeholder: "The file's"});
  const newJob = context.runsServer ? [tableUpload(context, "A new job", "/jobs", [name, ...defaults()])] : [];
  return [h("h1", {}, context.job ? "Upload" : "There is no job yet"), ...ofJob, ...newJob];
}
