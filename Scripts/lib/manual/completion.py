"""The bash completion."""

import re

SCRIPT = """# bash completion for pond

# Prints what may follow: words, or FILE, DIR or KEY.
_pond_choices() {
    case $1 in
%s
    esac
}

_pond() {
    # Readline splits at '=', and this does not.
    local line=${COMP_LINE:0:COMP_POINT} words current choices
    read -ra words <<<"$line"
    [[ $line != *[[:space:]] ]] || words+=("")
    current=${words[-1]}
    COMPREPLY=()
    if ((${#words[@]} == 2)); then
        choices=$(_pond_choices commands)
    elif [[ $current == --*=* ]]; then
        choices=$(_pond_choices "${words[1]} ${current%%%%=*}")
        current=${current#*=}
    elif [[ $current == -* ]]; then
        choices=$(_pond_choices "${words[1]} options")
    else
        choices=$(_pond_choices "${words[1]} ${words[-2]}")
    fi
    if [[ $choices == KEY && $current == *=* ]]; then
        choices=$(_pond_choices "${current%%%%=*}")
        current=${current#*=}
    elif [[ $choices == KEY ]]; then
        choices=$(_pond_choices keys)
        compopt -o nospace 2>/dev/null
    fi
    case $choices in
    FILE) compopt -o default 2>/dev/null ;;
    DIR) compopt -o dirnames 2>/dev/null ;;
    *) mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current") ;;
    esac
    return 0
}

complete -F _pond pond"""


def listed(text):
    """The words of 'a, b or c'; none if the text is anything else."""
    return re.split(", | or ", text) if re.fullmatch(r"[\w-]+(, [\w-]+)* or [\w-]+", text) else []


def values(option, program, settings):
    if option.name == "--scene":
        return listed(settings["general.scene"].allowed)
    if option.value == "SECTION":
        return list(program.sections)
    kinds = {"FILE": "FILE", "PATH": "FILE", "DIR": "DIR", "SECTION.KEY=VALUE": "KEY"}
    kind = kinds.get(option.value.rstrip("…"))
    return [kind] if kind else listed(option.help.rpartition(": ")[2].rstrip("."))


def operands(command):
    if command.usage.startswith("SECTION.KEY"):
        return ["KEY"]
    if words := re.match(r"\[([a-z]+(\|[a-z]+)*)\]", command.usage):
        return words[1].split("|")
    return ["FILE"] if "FILE…" in command.usage or "[FILE" in command.usage else []


def text(program):
    settings = {setting.key: setting for section in program.sections.values() for setting in section}
    names = [command.name for command in program.commands]
    cases = {"commands": [*names, "help", "--help", "--version"], '"help help"': names}
    cases["keys"] = [f"{key}=" for key in settings]
    cases.update({key: words for key, setting in settings.items() if (words := listed(setting.allowed))})
    for command in program.commands:
        cases[f'"{command.name} options"'] = [option.name for option in command.options] + ["--help"]
        for option in command.options:
            if option.value:
                cases[f'"{command.name} {option.name}"'] = values(option, program, settings)
        cases[f'"{command.name} "*'] = operands(command)
    return SCRIPT % "\n".join(f"    {case}) echo '{' '.join(words)}' ;;" for case, words in cases.items())
