// Posts JSON. A failure becomes an Error with a sentence for people, and whether the server refused.

const PATIENCE = 30_000;
const TOO_MANY = 429;

export async function post(url, body, headers = {}) {
  let response, reply;
  try {
    response = await fetch(url, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...headers },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE),
    });
    reply = response.headers.get("Content-Type") === "application/json" ? await response.json() : null;
  } catch {
    throw new Error("The server cannot be reached.");
  }
  if (response.ok && (reply || response.status === 204)) return reply;
  const reasons = (value) => (typeof value === "string" ? value : Object.values(value).map(reasons).join(" "));
  const message = reply ? reasons(reply) : `The server answered with error ${response.status}.`;
  const isPassing = response.status === TOO_MANY || response.status >= 500;
  throw Object.assign(new Error(message), { status: response.status, isRefusal: Boolean(reply) && !isPassing });
}
