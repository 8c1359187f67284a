let csrf = "";

export class Refusal extends Error {
  /** @param {number} status @param {{error: string}} answer */
  constructor(status, answer) {
    super(answer.error);
    this.status = status;
    this.answer = answer;
  }
}

/** @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
export async function send(method, path, body) {
  const headers = {"X-CSRF-Token": csrf, "Content-Type": "application/json"};
  const response = await fetch("/api/v1" + path, {method, headers, body: body && JSON.stringify(body)}).catch(() => {
    throw new Error("the server cannot be reached");
  });
  const answer = await response.json();
  if (!response.ok) {
    throw new Refusal(response.status, answer);
  }
  csrf = answer.csrf || csrf;
  return answer;
}

/**
 * Without the empty values.
 * @param {Record<string, string>} query @returns {string}
 */
export function asQuery(query) {
  const text = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString();
  return text ? "?" + text : "";
}

/** @param {string} path @param {Record<string, string>} [query] @returns {Promise<any>} */
export function get(path, query = {}) {
  return send("GET", path + asQuery(query));
}
