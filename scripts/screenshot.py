"""Take a picture of a report, with one aspect opened. Needs Chromium on PATH."""

import shutil
from pathlib import Path
from typing import Annotated

import typer
from playwright.sync_api import sync_playwright


def main(
    page: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    output: Path,
    aspect: Annotated[str, typer.Option(help="Open this, not the most criticised aspect.")] = "",
    width: int = 1180,
    lines_below: Annotated[int, typer.Option(help="Aspects to show under the opened one.")] = 3,
) -> None:
    """Save the top of the report PAGE, down to the opened aspect, as the PNG file OUTPUT."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        raise SystemExit("Chromium is not on PATH. Install it, e.g. with `apt install chromium`.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        tab = browser.new_page(viewport={"width": width, "height": 800}, device_scale_factor=1.5)
        tab.goto(page.resolve().as_uri())
        names = tab.locator("#aspect-list .name:visible" if aspect else ".leaders a")
        name = names.filter(has_text=aspect).first
        if not name.count():
            raise SystemExit(f"{page} doesn't show that aspect. Name one of its first lines.")
        name.click()
        tab.mouse.move(0, 0)
        bottom = tab.evaluate(
            """(linesBelow) => {
                document.activeElement.blur();
                const lines = [...document.querySelectorAll("#aspect-list > :not([hidden])")];
                const last = lines[lines.findIndex((line) => line.open) + linesBelow];
                return (last ?? lines.at(-1)).getBoundingClientRect().bottom + scrollY;
            }""",
            lines_below,
        )
        tab.screenshot(
            path=output, full_page=True, clip={"x": 0, "y": 0, "width": width, "height": bottom}
        )


if __name__ == "__main__":
    typer.run(main)
