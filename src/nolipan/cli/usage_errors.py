"""Words Typer's errors about a wrong command line in the user's language."""

import re

import typer

from nolipan.cli import console
from nolipan.i18n.phrases import Phrase, excerpt, phrase


def explain(error: typer.TyperException) -> Phrase:
    """Return what is wrong with the command line, and how to get help."""
    message = error.format_message()
    if console.language().code == "en":
        cause: Phrase | str = message if message.endswith((".", "?")) else f"{message}."
    else:
        cause = _reworded(error, message)
    return phrase("{cause} Add --help to see how the command is used.", cause=cause)


def _reworded(error: typer.TyperException, message: str) -> Phrase:
    """Recognise one of Typer's English messages and return a phrase for it, or else a general one."""
    if isinstance(error, typer.BadParameter) and error.param:
        source = error.ctx and error.ctx.get_parameter_source(error.param.name or "")
        flag = error.param.get_error_hint().partition(" (env var")[0]
        name = str(error.param.envvar) if source and source.name == "ENVIRONMENT" else flag
        return _bad_value(name, message)
    if option := getattr(error, "option_name", None):
        if message.startswith("No such option"):
            return phrase("There is no option {name}.", name=repr(excerpt(option)))
        return _bad_value(repr(excerpt(option)), message)
    if found := re.match(r"No such command '(.*?)'\.", message):
        return phrase("There is no command “{text}”.", text=excerpt(found[1]))
    if found := re.match(r"Got unexpected extra argument\S* \((.*)\)", message):
        return phrase("The command does not take “{text}”.", text=excerpt(found[1]))
    return phrase("That is not a whole command.")


def _bad_value(name: str, message: str) -> Phrase:
    if found := re.search(r"less than or equal to (\S+)$", message):
        return phrase("{name} is at most {most}.", name=name, most=found[1])
    if found := re.search(r"greater than or equal to (\S+)$", message):
        return phrase("{name} is at least {least}.", name=name, least=found[1])
    if found := re.search(r"is not one of (.*)\.$", message):
        return phrase("{name} is one of {choices}.", name=name, choices=found[1])
    return phrase("{name} is missing or wrong.", name=name)
