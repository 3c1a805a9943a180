"""The language switch, which is a link while there are two languages and a dialog once there are more."""

from tests.browser.playing import press


def language_links(page):
    """Brings the links to the other languages into sight, and returns their selector."""
    if page.locator("#languages").count():
        press(page, "[data-opens=languages]")
        page.wait_for_timeout(600)  # a dialog ignores taps for a moment after it opens
    return "a.language"
