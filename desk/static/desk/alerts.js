// Keeps the count of open alerts up to date on every page of the desk.

import { listen } from "../live/listen.js";

const notice = document.getElementById("open-alerts");

listen(notice.dataset.stream, (count) => {
  notice.querySelector("b").textContent = count;
  notice.hidden = !count;
});
