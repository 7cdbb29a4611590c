"""What is wrong with a page as it stands, by axe-core and by measuring."""

from axe_playwright_python.base import AXE_SCRIPT

WCAG_22_AA = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
CONTRAST = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}

AUDIT = """async (runOnly) => {
  const shut = [...document.querySelectorAll("details:not([open])")];
  // A dock has one sheet out at a time, and what a pinned bar covers can be scrolled clear of it.
  const sheets = shut.filter((fold) => fold.matches(".dock > *"));
  const bars = document.querySelectorAll(".dock, .confirm, .send, .starting, #answers");
  for (const bar of bars) bar.style.position = "relative";
  for (const fold of shut) fold.open = !sheets.includes(fold);
  const options = { runOnly, preload: false, resultTypes: ["violations"] };
  const { violations } = await axe.run(options);
  for (const sheet of sheets) {
    sheet.open = true;
    if (sheet.checkVisibility()) violations.push(...(await axe.run(sheet, options)).violations);
    sheet.open = false;
  }
  for (const sheet of sheets) sheet.open = true;
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`));

  if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
  if (document.querySelector(".masthead")?.offsetHeight > 60) faults.push("the masthead wraps");

  // WCAG asks for 24 px, and a thumb for 40. A proof's keys may be as narrow as a phone's own.
  const controls = document.querySelectorAll("button, .button, summary, select, input, nav a");
  for (const control of controls) {
    if (!control.checkVisibility({ visibilityProperty: true })) continue;
    const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
    const least = control.closest("proof-editor") ? 28 : 40;
    if (height < 40 || width < least) {
      faults.push(`small for a thumb: ${control.outerHTML.slice(0, 100)} ${width}x${height}`);
    }
  }
  for (const fold of shut) fold.open = false;
  for (const bar of bars) bar.style.position = "";
  return faults;
}"""


def faults(page, rules=WCAG_22_AA):
    """Every fold is opened for the audit, and left as it was."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT} }}")
    return page.evaluate(AUDIT, rules)


def faults_in_the_dark(page):
    page.emulate_media(color_scheme="dark")
    found = faults(page, CONTRAST)
    page.emulate_media(color_scheme="light")
    return [f"in the dark, {fault}" for fault in found]
