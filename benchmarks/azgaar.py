"""The yardstick for continents: Azgaar's Fantasy Map Generator, built apart from this project."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Route, sync_playwright

MISSING = "Set AZGAAR to the `dist` folder of a built Fantasy Map Generator to compare with it."
_ADDRESS = "http://localhost/Fantasy-Map-Generator/"
_OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-background-networking"]
_SETTINGS = "localStorage.setItem('manors', 999); localStorage.setItem('azgaarAssistant', 'hide')"
_GENERATE = """async seed => {
    undraw();
    await generate({seed: String(seed)});
    return pack.burgs.length - 1;
}"""


class Run(NamedTuple):
    cpu_seconds: float
    """Of the page's main thread, in `generate`: the span that it logs as its total. Drawing comes later."""
    logged_seconds: float
    settlements: int


@contextmanager
def azgaar() -> Iterator[Callable[[int], Run] | None]:
    """A function that makes a map of about 1,000 settlements from a seed. None without AZGAAR or Chromium."""
    folder, program = os.environ.get("AZGAAR"), shutil.which("chromium")
    if not (folder and program):
        yield None
        return

    def serve(route: Route) -> None:
        path = route.request.url.partition("?")[0]
        file = Path(folder, path.removeprefix(_ADDRESS) or "index.html")
        if path.startswith(_ADDRESS) and file.is_file():
            route.fulfill(path=file)
        else:
            route.abort()

    with (
        sync_playwright() as driver,
        driver.chromium.launch(executable_path=program, args=_OFFLINE) as browser,
    ):
        page = browser.new_page(service_workers="block")
        page.set_default_timeout(300_000)
        page.route("**/*", serve)
        page.add_init_script(_SETTINGS)
        logged = lambda: page.expect_console_message(lambda message: message.text.startswith("TOTAL:"))  # noqa: E731
        with logged():
            page.goto(_ADDRESS)
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable")

        def thread_time() -> float:
            metrics = session.send("Performance.getMetrics")["metrics"]
            return float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))

        def run(seed: int) -> Run:
            start = thread_time()
            with logged() as total:
                settlements = page.evaluate(_GENERATE, seed + 1)
            return Run(thread_time() - start, float(total.value.text.split()[1].rstrip("s")), settlements)

        yield run
