"""The former name of `library_of`."""

from nolipan.web.workshop.library import library_of

shelf_of = library_of
