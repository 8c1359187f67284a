// Requests to the server. One that finds its session ended is sent again once the user has signed in.

let csrf = "";
/** The name of the account that the page was drawn for. */
let signedInAs = "";
/** @type {(name: string) => Promise<boolean>} */
let signInAgain = async () => false;

export class Refusal extends Error {
  /** @param {number} status @param {{error: string, outdated?: boolean}} answer */
  constructor(status, answer) {
    super(answer.error);
    this.status = status;
    this.answer = answer;
  }
}

/**
 * @param {string} name Empty once nobody is signed in.
 * @param {(name: string) => Promise<boolean>} [ask] Resolves to whether that account has signed in again.
 */
export function actAs(name, ask = signInAgain) {
  signedInAs = name;
  signInAgain = ask;
}

/** @param {string} method @param {string} path @param {object} [body] */
function fetchOnce(method, path, body) {
  const headers = {"X-CSRF-Token": csrf, "Content-Type": "application/json"};
  return fetch("/api/v1" + path, {method, headers, body: body && JSON.stringify(body)}).catch(() => {
    throw new Error("the server cannot be reached. Try again in a moment");
  });
}

/** Whether the same account has signed in anew in another tab, which has made this page's token useless. */
async function takesNewSession() {
  const session = await (await fetchOnce("GET", "/session")).json();
  const isNew = session.name === signedInAs && session.csrf !== csrf;
  if (isNew) {
    csrf = session.csrf;
  }
  return isNew;
}

/** @param {string} method @param {string} path @param {object} [body] */
async function request(method, path, body) {
  let response = await fetchOnce(method, path, body);
  if (signedInAs && path !== "/session") {
    const hasEnded = response.status === 401;
    if (hasEnded ? await signInAgain(signedInAs) : response.status === 403 && await takesNewSession()) {
      response = await fetchOnce(method, path, body);
    }
  }
  if (!response.ok) {
    throw new Refusal(response.status, await response.json().catch(() => ({error: "the server answers " + response.status})));
  }
  return response;
}

/** @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
export async function send(method, path, body) {
  const answer = await (await request(method, path, body)).json();
  csrf = answer.csrf || csrf;
  return answer;
}

/**
 * Without the empty values.
 * @param {Record<string, string | null | undefined>} query @returns {string}
 */
export function asQuery(query) {
  const text = new URLSearchParams(Object.entries(query).flatMap(([name, value]) => value ? [[name, value]] : [])).toString();
  return text ? "?" + text : "";
}

/** @param {string} path @param {Record<string, string | null | undefined>} [query] @returns {Promise<any>} */
export function get(path, query = {}) {
  return send("GET", path + asQuery(query));
}

/** @param {Blob} content @param {string} name */
export function saveAs(content, name) {
  const link = Object.assign(document.createElement("a"), {href: URL.createObjectURL(content), download: name});
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/**
 * Saves a small document. A plain link would save a refusal as if it were the file.
 * @param {string} path @param {Record<string, string | null | undefined>} [query]
 */
export async function download(path, query = {}) {
  const response = await request("GET", path + asQuery(query));
  const [, name] = String(response.headers.get("Content-Disposition")).split("''");
  saveAs(await response.blob(), decodeURIComponent(name));
}

/** @param {File} file @returns {Promise<{name: string, content: string}>} */
export function contentOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({name: file.webkitRelativePath || file.name, content: String(reader.result).split(",")[1] || ""});
    reader.onerror = () => reject(new Error(file.name + " cannot be read"));
    reader.readAsDataURL(file);
  });
}
