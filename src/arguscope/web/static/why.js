// "Why?" on a verdict opens a dialog with the server's explanation.

const dialog = document.getElementById("why");
const heading = document.getElementById("why-heading");
const answer = document.getElementById("why-answer");
let latest = 0;

/** `explain` takes a paragraph's index and gives the HTML of its explanation. */
export function onWhy(explain) {
  document.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-why]");
    if (!button) return;
    const asked = ++latest;
    const paragraph = Number(button.dataset.why);
    heading.textContent = `Why this verdict on paragraph ${paragraph + 1}?`;
    answer.textContent = "Reading the paragraph again without each sentence…";
    dialog.showModal();
    try {
      const html = await explain(paragraph);
      if (asked === latest) answer.innerHTML = html;
    } catch (error) {
      if (asked === latest) answer.textContent = error.message;
    }
  });
  document.getElementById("why-close").addEventListener("click", () => dialog.close());
}
