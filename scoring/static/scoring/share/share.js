// Offers a post's pictures and text by the best means that this browser has. On a hall's plain http it has neither
// navigator.share nor navigator.clipboard, which leaves downloading and the old way of copying.

import { drawPictures } from "./pictures.js";

// Chrome refuses to share more.
const MOST_FILES = 10;

const byId = (id) => document.getElementById(id);
const post = JSON.parse(byId("post").textContent);
const canSend = (files) => Boolean(navigator.canShare) && navigator.canShare({ files });

// `work` resolves to true if it has copied something. Sharing shows its own outcome.
function offer(button, box, work) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    for (const notice of document.querySelectorAll("[data-done], [data-failed]")) notice.hidden = true;
    try {
      box.querySelector("[data-done]").hidden = !(await work());
    } catch (error) {
      box.querySelector("[data-failed]").hidden = error.name === "AbortError";
    }
  });
}

function copyText() {
  byId("text").select();
  byId("text").setSelectionRange(0, post.text.length);
  if (!document.execCommand("copy")) throw new Error("The browser refused to copy.");
  return true;
}

function offerText() {
  offer(byId("copy-text"), byId("words"), copyText);
  if (navigator.share) return offer(byId("send-text"), byId("words"), () => navigator.share({ text: post.text }));
  // Unlike wa.me, this opens the app with no internet.
  byId("whatsapp").href = `whatsapp://send?text=${encodeURIComponent(post.text)}`;
  byId("whatsapp").hidden = false;
}

function load(address) {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => {
      byId("missing-logos").hidden = false;
      resolve(null);
    };
    image.src = address;
  });
}

// A phone's "Share image" takes a data: address, and not always a blob: one.
function dataAddressOf(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(file);
  });
}

async function show(file) {
  const figure = byId("picture").content.firstElementChild.cloneNode(true);
  const download = figure.querySelector("[data-download]");
  Object.assign(figure.querySelector("img"), { src: await dataAddressOf(file), alt: byId("pictures").dataset.alt });
  Object.assign(download, { href: URL.createObjectURL(file), download: file.name });
  if (canSend([file])) offer(figure.querySelector("[data-send]"), figure, () => navigator.share({ files: [file] }));
  else download.classList.add("primary");
  if (navigator.clipboard && window.ClipboardItem) {
    const copy = () => navigator.clipboard.write([new ClipboardItem({ [file.type]: file })]).then(() => true);
    offer(figure.querySelector("[data-copy]"), figure, copy);
  }
  byId("hold").hidden = canSend([file]);
  byId("pictures").append(figure);
  return figure;
}

// The files are made before any click, since a browser shares only in the moment after one.
async function offerPictures() {
  const [logo, ...sponsors] = await Promise.all([post.logo && load(post.logo), ...post.sponsors.map(load)]);
  const files = [];
  const figures = [];
  for (const canvas of drawPictures(post, logo, sponsors.filter(Boolean))) {
    const blob = await new Promise((resolve) => canvas.toBlob(resolve));
    const file = new File([blob], `${byId("pictures").dataset.name}-${files.length + 1}.png`, { type: blob.type });
    files.push(file);
    figures.push(await show(file));
  }
  if (files.length > 1 && files.length <= MOST_FILES && canSend(files)) {
    byId("send-all").hidden = false;
    offer(byId("send-all").firstElementChild, figures[0], () => navigator.share({ files }));
  }
  byId("pictures").dataset.drawn = files.length;
}

offerText();
offerPictures();
