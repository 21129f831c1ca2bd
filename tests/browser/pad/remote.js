// Loaded before the pad's own scripts. It gives a test the phone's network switch, and fingers that need no waiting.
(() => {
  const plainFetch = fetch;
  const calls = new Set();
  // "up", "down", or "deaf": entries then reach the server, and no answer comes back.
  let network = "up";
  let underWay = 0;

  window.fetch = async (url, options) => {
    if (network === "down" || (network === "deaf" && options.method !== "POST")) throw new TypeError("No network");
    const call = new AbortController();
    options.signal.addEventListener("abort", () => call.abort());
    calls.add(call);
    underWay++;
    const response = await plainFetch(url, { ...options, signal: call.signal }).finally(() => underWay--);
    if (network === "deaf") throw new TypeError("No answer");
    return response;
  };

  const script = (name) => import(new URL(name, document.querySelector("script[src$='pad/main.js']").src));
  const pause = () => new Promise((resolve) => setTimeout(resolve, 4));
  const labelled = (text) => [...document.querySelectorAll("#pad button")].find((each) => each.textContent.startsWith(text));

  window.remote = {
    set(state) {
      network = state;
      if (state === "up") dispatchEvent(new Event("online"));
      if (state !== "down") return;
      calls.forEach((call) => call.abort());
      dispatchEvent(new Event("offline"));
    },
    // Waits until the pad has done all that its network allows, and returns what it shows.
    async look(wantsNews) {
      const [{ app }, { link, setup, isUpToDate }] = await Promise.all([script("app.js"), script("link.js")]);
      const isIdle = () => !underWay && (network !== "up" || (isUpToDate() && !app.waiting.length));
      const deadline = Date.now() + 20000;
      do await pause();
      while (!isIdle() && Date.now() < deadline);
      if (!isIdle()) throw new Error(`The pad is stuck: ${document.body.innerText}`);
      if (network === "up" && wantsNews) {
        // The stream may take half a second, so the news comes as it would from a second tab.
        const key = `pad.state.${setup.api}`;
        localStorage.setItem(key, JSON.stringify({ pad: await (await plainFetch(setup.api)).json() }));
        dispatchEvent(new StorageEvent("storage", { key }));
      }
      return { game: app.sheet.uuid, hands: app.sheet.hands.map((hand) => hand.score) };
    },
    touch(...labels) {
      for (const label of labels) (label[0] === "." ? document.querySelector(label) : labelled(label)).click();
    },
    type(digits) {
      for (const digit of digits) document.querySelector(`[data-key='${digit}']`).click();
    },
  };
})();
