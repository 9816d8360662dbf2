// The two live regions: what is happening, and what went wrong.

const status = document.getElementById("status");
const problem = document.getElementById("problem");

export function announce(message) {
  status.textContent = message;
}

export function complain(message) {
  problem.textContent = message;
  if (message) problem.scrollIntoView({ block: "nearest" });
}

/** Runs `task`, and shows its failure instead of throwing it. */
export async function attempt(task) {
  complain("");
  try {
    await task();
  } catch (error) {
    announce("");
    complain(error.message);
  }
}
