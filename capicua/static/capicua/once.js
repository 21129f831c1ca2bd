// A browser drops the answer to the first click of two, and that answer may hold a link that is shown only once.
const DOUBLE_CLICK_MS = 1000;
let last = {};

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  const { target, submitter, timeStamp } = event;
  if (target === last.target && submitter === last.submitter && timeStamp - last.timeStamp < DOUBLE_CLICK_MS) {
    event.preventDefault();
  } else last = { target, submitter, timeStamp };
});
addEventListener("pageshow", () => (last = {}));
