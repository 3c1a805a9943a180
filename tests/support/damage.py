"""Damages a stopped server's SQLite file as a failing disk would."""

from nolipan.store.database import FILE_NAME

PAGE_BYTES = 4096


def zero_page(folder, number):
    """Pages count from 0."""
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek(number * PAGE_BYTES)
        file.write(bytes(PAGE_BYTES))


def zero_page_with(folder, text):
    """Zeroes the first page that holds the text. The server must have stopped cleanly."""
    zero_page(folder, (folder / FILE_NAME).read_bytes().index(text.encode()) // PAGE_BYTES)
