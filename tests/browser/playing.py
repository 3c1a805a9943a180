"""Plays the games through the page alone, as a person would."""

from playwright.sync_api import expect

from nolipan import pharaoh


def press(page, selector):
    """A tap on a phone, a click elsewhere."""
    target = page.locator(selector).first
    if page.viewport_size["width"] < 600:
        target.tap()
    else:
        target.click()


def follow(page, selector):
    """Presses a link, and waits for its page, which a tap does not."""
    with page.expect_navigation():
        press(page, selector)


def choose(page, **choices):
    for name, value in choices.items():
        page.check(f"input[name={name}][value='{value}']")


def start(page):
    press(page, "form.setup > .button.primary")
    page.wait_for_url("**/play/*")


def sit(page, link, name):
    page.goto(link)
    page.fill("#sit input", name)
    press(page, "#sit button")
    expect(page.locator("#sit")).to_be_hidden()


def plies(page):
    return page.locator("#moves li").count()


def move(page, text=None):
    """Plays the given move, or the first one offered."""
    origin, target = [f"[data-point={name}]" for name in text.split("-")] if text else ("", "")
    before = plies(page)
    press(page, f".point.movable{origin}")
    press(page, f".point.target{target}")
    expect(page.locator("#moves li").nth(before)).to_be_attached()


def finish_tusks(*pages):
    while not all(page.is_visible("#after") for page in pages):
        for page in pages:
            if page.locator(".point.movable").count():
                move(page)
        pages[0].wait_for_timeout(30)


def dice(page):
    return [int(text) for text in page.locator("dice-tray text").all_text_contents()]


def open_tiles(page):
    """Each tile that can be taken, from the top: its slot, and a right proof or None."""
    found = pharaoh.solutions(dice(page))
    tiles = page.eval_on_selector_all(".tile.open", "(all) => all.map((t) => [t.dataset.slot, t.innerText])")
    return {int(slot): found.get(int(number), [None])[0] for slot, number in tiles}


def roll(page):
    press(page, "#roll")
    expect(page.locator("#table")).to_have_attribute("data-phase", "taking")


def key_in(page, proof):
    """Presses a proof on the keypad, without sending it."""
    for key in pharaoh_keys(proof):
        press(page, f"#keypad [data-types='{key}']:enabled")


def pharaoh_keys(proof):
    spaced = "".join(char if char.isdigit() else f" {char} " for char in proof.replace("-", "−"))
    return spaced.split()


def take_and_prove(page, slot, proof):
    """With no right proof at hand, it gives one that is wrong for any tile above 22."""
    first, second, _ = dice(page)
    press(page, f".tile.open[data-slot='{slot}']")
    key_in(page, proof or f"{first}+{second}")
    press(page, "#prove")
    expect(page.locator("#keypad")).to_be_hidden()


def round_ends(page):
    expect(page.locator("#results")).to_be_visible()
    return page.get_attribute("#table", "data-phase") == "finished"
