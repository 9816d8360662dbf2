// Talking to the server. Every failure becomes an Error whose message a person can act on.

const UNREACHABLE =
  "Arguscope is not answering. Check that “arguscope serve” is still running, then try again.";

export async function request(method, address, body) {
  const json = body !== undefined && !(body instanceof FormData);
  const response = await fetch(address, {
    method,
    headers: json ? { "Content-Type": "application/json" } : {},
    body: json ? JSON.stringify(body) : body,
  }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (response.ok) return response;
  const record = await response.json().catch(() => ({}));
  const message = record.error ?? `Something went wrong (error ${response.status}). Try again.`;
  throw Object.assign(new Error(message), { status: response.status });
}

export const requestText = async (...given) => (await request(...given)).text();
export const requestJson = async (...given) => (await request(...given)).json();
