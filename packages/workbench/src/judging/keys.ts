/**
 * A key presses the button that names it in `data-key`. One that comes while an answer is being
 * saved is dropped and never queued, since it would fall on an output that nobody has seen.
 */
export const KEYS_SCRIPT = `
{
  const area = document.getElementById("labelling");
  const say = (id, text) => { document.getElementById(id).textContent = text; };
  // Until the new buttons have been wired up, which is a moment after the answer arrives.
  let isBusy = false;
  const refuse = (event) => {
    event.preventDefault();
    event.stopPropagation();
    say("ignored", "A key or tap came before the next output was shown, and was ignored.");
  };

  if (area) {
    document.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
      const key = event.key.toLowerCase();
      const control = [...area.querySelectorAll("[data-key]")].find((one) => one.dataset.key === key);
      const typed = /^[\\d-]$/.test(key) && document.getElementById("typed");
      const presses = key === "enter" && area.contains(event.target);
      if (!control && !typed && !presses) {
        if (/^\\d$/.test(key) && area.querySelector(".level")) say("ignored", "Not saved: " + key + " is no level.");
        if (key === "e") say("ignored", "The sample has every output of this run, so it cannot be extended.");
        return;
      }
      if (event.repeat) return event.preventDefault();
      if (isBusy) return refuse(event);
      if (typed) typed.focus();
      if (!control) return;
      event.preventDefault();
      control.click();
    });
    area.addEventListener("click", (event) => {
      if (!event.target.closest("[hx-post] button")) return;
      // The second click of a double click would label the next output.
      if (isBusy || event.detail > 1) refuse(event);
    }, true);
    area.addEventListener("htmx:beforeRequest", () => {
      isBusy = true;
      area.setAttribute("aria-busy", "true");
      say("ignored", "");
      say("status", "");
    });
    const end = () => {
      isBusy = false;
      area.removeAttribute("aria-busy");
    };
    area.addEventListener("htmx:afterSettle", () => {
      end();
      document.getElementById("question")?.focus({ preventScroll: true });
    });
    area.addEventListener("htmx:responseError", end);
    for (const name of ["htmx:sendError", "htmx:sendAbort"]) {
      area.addEventListener(name, () => {
        end();
        say("ignored", "That may not have been saved. Give it again once the server is back.");
      });
    }
  }
}
`;
