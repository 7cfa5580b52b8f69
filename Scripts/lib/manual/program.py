"""The commands, options and settings, read from the program's own help."""

import collections
import re
import subprocess

Command = collections.namedtuple("Command", "name summary usage options example")
Option = collections.namedtuple("Option", "name value help")
Setting = collections.namedtuple("Setting", "key default allowed help")


class Program:
    def __init__(self, call):
        self.call = call
        self.version = self.ask("--version").split()[-1]
        self.commands = [self.command(name) for name in re.findall(r"^  ([a-z-]+) ", self.ask("--help").split(
            "Example:")[0], re.M)]
        sections = re.findall(r"^\[(\w+)\]$", self.ask("check", "--template"), re.M)
        self.sections = {section: self.settings(section) for section in sections}
        assert self.commands and self.sections and all(self.sections.values()), "the help has changed its form"

    def ask(self, *arguments):
        return subprocess.check_output([*self.call, *arguments], encoding="utf-8")

    def command(self, name):
        text, example = self.ask(name, "--help").split("\nExample:\n")
        rows = re.findall(r"^  (--[a-z-]+)(?: (\S+))? +(\S.*)$", text, re.M)
        assert len(rows) == len(re.findall(r"^  --", text, re.M)), f"cannot read the options of {name}"
        return Command(
            name, text.splitlines()[0], re.search(rf"^Usage: pond {name} ?(.*)", text, re.M)[1],
            [Option(*row) for row in rows], example.strip())

    def settings(self, section):
        rows = self.ask("check", "--reference", section).splitlines()[2:]
        return [Setting(*(cell.strip("`") for cell in row[2:-2].split(" | ", 3))) for row in rows]
