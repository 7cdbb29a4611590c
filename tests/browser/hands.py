"""Two ways to work a page, with the same verbs: by keyboard alone, and by tap alone."""

NEXT_KEY = """(target) => {
  const here = document.activeElement;
  if (here === target) {
    const { left, top, width, height } = target.getClientRects()[0];
    const at = (down) => document.elementFromPoint(left + width / 2, top + height * down);
    const seen = [0.1, 0.5, 0.9].some((down) => target.contains(at(down)));
    if (!seen) throw new Error(`It has the focus, but is covered: ${target.outerHTML}`);
    return null;
  }
  const follows = here.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (target.type === "radio" && here.name === target.name && here.form === target.form) {
    return follows ? "ArrowDown" : "ArrowUp";
  }
  return follows ? "Tab" : "Shift+Tab";
}"""


class Hands:
    def __init__(self, page):
        self.page = page

    def press(self, name, role="button"):
        self.use(self.page.get_by_role(role, name=name, exact=True).first)

    def unfold(self, name):
        summary = self.page.locator(f"details#{name} > summary")
        summary.wait_for(state="attached")
        if not summary.is_visible():
            self.use(self.page.locator("#more > summary"))
        self.use(summary if summary.is_visible() else self.page.locator(f"[data-opens={name}]"))

    def follow(self, locator):
        with self.page.expect_navigation():
            self.use(locator)


class Keys(Hands):
    """Sends nothing but keys. Whatever it reaches must be in sight."""

    def reach(self, locator):
        locator.wait_for()
        target = locator.element_handle()
        for _ in range(100):
            if not (key := target.evaluate(NEXT_KEY)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"The keyboard cannot reach {locator}")

    def use(self, locator):
        self.reach(locator)
        ticks = locator.get_attribute("type") in ("radio", "checkbox")
        self.page.keyboard.press("Space" if ticks else "Enter")

    def write(self, locator, words):
        self.reach(locator)
        self.page.keyboard.insert_text(words)

    def choose(self, select, value):
        self.reach(select)
        words = select.locator(f'option[value="{value}"]').text_content()
        self.page.keyboard.type(words.strip()[:16])
        assert select.input_value() == value


class Thumb(Hands):
    """Taps. `write` is the phone's own keyboard, for names and prose, and `choose` its picker."""

    def use(self, locator):
        locator.tap()

    def write(self, locator, words):
        locator.tap()
        self.page.keyboard.insert_text(words)

    def choose(self, select, value):
        select.select_option(value)
