// The newest view that the server has sent, by the stream or in answer to a play.
import { listen } from "../live/listen.js";
import { timeout } from "../live/timeout.js";
import { say, setup } from "./words.js";

const PATIENCE_MS = 10000;

export const link = { view: null };
const skew = setup.now - Date.now();
let wake = () => {};

export const serverTime = () => Date.now() + skew;
export const news = () => new Promise((resolve) => (wake = resolve));
export const rest = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const numbered = (address, number) => address.replace(/hands\/0\//, `hands/${number}/`);

export function connect(onView) {
  link.take = (view) => {
    if (link.view && view.revision < link.view.revision) return;
    link.view = view;
    onView(view);
    wake();
  };
  listen(`${setup.api}events/`, link.take, { onState: (state) => state === "gone" && location.reload() });
}

// Returns why it was refused, if it was.
export async function send(call, body) {
  try {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, signal: timeout(PATIENCE_MS) };
    const response = await fetch(setup.api + call, { ...options, body: JSON.stringify(body) });
    const answer = await response.json();
    if (!response.ok) return answer.code === "stale" ? "" : answer.detail;
    link.take(answer);
    return "";
  } catch (error) {
    return say("not_sent");
  }
}

// Null if the sheet has no record of it.
export async function finishedHand(number) {
  for (;;) {
    try {
      const response = await fetch(numbered(setup.hand, number), { signal: timeout(PATIENCE_MS) });
      if (response.status < 500) return response.ok ? await response.json() : null;
    } catch (error) {
      // The server is away, and the page says so.
    }
    await rest(1000);
  }
}
