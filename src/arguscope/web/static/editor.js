// The box that holds the draft. Whatever is typed is kept at once.

import { keep, recall } from "./memory.js";

const essay = document.getElementById("essay");
const prompt = document.getElementById("prompt");
const conclusions = document.getElementById("conclusions");
const undo = document.getElementById("undo");
const pinned = document.getElementById("pinned");

let replaced = "";
let typed = true;
let kept = true;
let pointedAt = null;

export const draft = () => ({
  text: essay.value,
  prompt: prompt.value.trim(),
  conclusions: conclusions.checked,
});

const selection = () => `${essay.selectionStart}-${essay.selectionEnd}`;

function save() {
  kept = keep("draft", { ...draft(), replaced, typed });
  undo.hidden = !replaced;
}

/** The text that is pushed out stays one click away. An untouched file never displaces it. */
export function replaceText(text) {
  if (essay.value.trim() && essay.value !== text && (typed || !replaced)) replaced = essay.value;
  essay.value = text;
  typed = false;
  essay.form.dispatchEvent(new Event("input"));
}

export function pin(message) {
  pinned.textContent = message;
}

/** Puts the cursor at the words that a feedback item of `record` points at. */
export function goTo(record, item) {
  // A record counts code points, and a text box UTF-16 units.
  const points = Array.from(record.text);
  const before = points.slice(0, item.start).join("");
  const words = points.slice(item.start, item.end).join("").trim().split(/\s+/);
  // The record's text is tidied, and the draft may have been edited since: look for the words.
  const pattern = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("\\s+");
  const distance = (match) => Math.abs(match.index - before.length);
  const matches = [...essay.value.matchAll(new RegExp(pattern, "g"))];
  const [match] = matches.sort((a, b) => distance(a) - distance(b));
  const start = match?.index ?? Math.min(before.length, essay.value.length);

  pin(item.message);
  // A text box scrolls to its cursor when it gains focus, but not to a selection.
  essay.setSelectionRange(start, start);
  essay.focus();
  essay.setSelectionRange(start, start + (match?.[0].length ?? 0));
  pointedAt = selection();
  pinned.scrollIntoView({ block: "start" });
}

/** The selection only shows the place: the first key must not wipe out the words. */
function keepPointedWords(event) {
  if (pointedAt === selection() && event.inputType.startsWith("insert")) {
    essay.selectionStart = essay.selectionEnd;
  }
  pointedAt = null;
}

export function startEditor() {
  const saved = recall("draft");
  if (saved) {
    essay.value = saved.text;
    prompt.value = saved.prompt;
    prompt.closest("details").open = Boolean(saved.prompt);
    if (!conclusions.disabled) conclusions.checked ||= Boolean(saved.conclusions);
    ({ replaced, typed } = saved);
  }
  save();
  essay.addEventListener("input", () => (typed = true));
  essay.form.addEventListener("input", save);
  essay.addEventListener("beforeinput", keepPointedWords);
  undo.addEventListener("click", () => {
    const text = replaced;
    replaced = "";
    replaceText(text);
    typed = true;
    save();
    essay.focus();
  });
  addEventListener("beforeunload", (event) => {
    if (!kept && essay.value) event.preventDefault();
  });
}
