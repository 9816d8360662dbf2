// Files come from the picker, or are dropped anywhere on the page.

export function onFiles(receive) {
  const picker = document.getElementById("file");
  document.getElementById("choose").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const files = [...picker.files];
    picker.value = ""; // So that the same file, saved again, can be chosen again.
    if (files.length) receive(files);
  });

  const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
  const showTarget = (shown) => document.body.classList.toggle("dropping", shown);
  document.addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    showTarget(true);
  });
  document.addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) showTarget(false);
  });
  document.addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    showTarget(false);
    const files = [...event.dataTransfer.files];
    if (files.length) receive(files);
  });
}
