"""Checks whatever a page shows: with axe-core's rules, for sideways scrolling, and for console errors."""

from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe

# A wide light window and a dark phone between them meet every style rule.
LOOKS = {"dark": {"width": 390, "height": 800}, "light": {"width": 1280, "height": 800}}
VIOLATIONS = "axe.run({resultTypes: ['violations']}).then((results) => results.violations)"
# A script learns of a new scheme in the next frame, and one transition of colour can set off another.
SETTLED = """async () => {
    do {
        await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
        await new Promise(requestAnimationFrame);
    } while (document.getAnimations().length);
}"""


class Audit:
    def __init__(self, browser, url):
        self.faults, self.paths = [], set()
        self.page = browser.new_page(base_url=url, viewport=LOOKS["light"])
        # The content security policy stays in force: it does not apply to a script that the browser adds.
        self.page.add_init_script(Axe().axe_script)
        self.page.on("pageerror", self.note)
        self.page.on("console", self._read_console)
        self.page.on("response", self._read_response)

    def note(self, fault):
        self.faults.append(f"{urlsplit(self.page.url).path}: {fault}")

    def visit(self, path, status=200):
        response = self.page.goto(path)
        assert (response.status, response.request.redirected_from) == (status, None), path
        self.check()

    def check(self, awaited="main"):
        """Audits the page as it stands once the selector `awaited` shows."""
        self.page.locator(awaited).first.wait_for()
        self.page.wait_for_load_state()
        for scheme, size in LOOKS.items():
            self.page.set_viewport_size(size)
            self.page.emulate_media(color_scheme=scheme)
            self.page.evaluate(SETTLED)
            for violation in self.page.evaluate(VIOLATIONS):
                if violation["impact"] in ("serious", "critical"):
                    places = [node["target"][0] for node in violation["nodes"][:3]]
                    self.note(f"{violation['id']} ({violation['impact']}) in {scheme}, at {places}")
            if self.page.evaluate("document.documentElement.scrollWidth") > size["width"]:
                self.note(f"scrolls sideways at {size['width']} px")

    def _read_console(self, line):
        # The browser logs an error page's own status, which `visit` checks.
        is_own_status = line.location["url"] == self.page.url and "Failed to load resource" in line.text
        if line.type == "error" and not is_own_status:
            self.note(line.text)

    def _read_response(self, response):
        if response.status == 200 and response.headers.get("content-type", "").startswith("text/html"):
            self.paths.add(urlsplit(response.url).path)
