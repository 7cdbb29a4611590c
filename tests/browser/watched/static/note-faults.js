// Keeps a page's faults in storage, where they outlast it.
{
  const note = (fault) => (localStorage.faults = `${localStorage.faults ?? ""}${location.pathname}: ${fault}\n`);
  addEventListener("error", ({ message, filename, lineno }) => note(`${message} (${filename}:${lineno})`));
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => note(`The policy blocked ${blockedURI}`));
}
