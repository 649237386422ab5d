// Asking the server. Paths are relative, so that a proxy may put the world under a path of its own.

export class Refused extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function ask(path, { token, body } = {}) {
  const answer = await fetch(`api/${path}`, {
    method: body ? "POST" : "GET",
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: body && JSON.stringify(body),
    // Longer than the server holds a poll, so this ends only one that a sleeping phone has lost.
    signal: AbortSignal.timeout(40_000),
  });
  const data = await answer.json();
  if (!answer.ok) throw new Refused(answer.status, data.error);
  return data;
}
