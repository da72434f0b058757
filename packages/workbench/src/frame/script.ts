/** Says so when a request fails, since htmx would leave the old page looking current. */
export const FRAME_SCRIPT = `
{
  const say = (text) => { document.getElementById("failure").textContent = text; };
  document.addEventListener("htmx:sendError", () =>
    say("The server does not answer, so this page may be out of date. Start tea-evaluate view again."));
  document.addEventListener("htmx:responseError", ({ detail: { xhr } }) =>
    say(xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")
      ? xhr.responseText
      : "The server answered " + xhr.status + "."));
  // A tab that nobody sees need not keep asking.
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (document.hidden && ["live", "watch"].includes(event.target.id)) event.preventDefault();
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && say(""));
}
`;
