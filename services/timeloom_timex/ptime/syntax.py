"""A rule's expression as its elements, for working out other things from it."""

import re

CHARACTER = r"\\[dnstwSW]|\\p\{\w+\}|\\\W"

_ELEMENT = re.compile(
    rf"""( <[a-z_]+> | [a-z]+(?![?*+{{]) | \[(?:{CHARACTER}|[^\]\[\\])+\] | {CHARACTER} | \\b
         | \((?:\?(?:[:=!]|<[=!]|m:|P<\w+>)|(?![?*])) | [^\\\[({{?*+] )
         ( (?: [?*+] | \{{\d+(?:,\d*)?\}} ) [?+]? )?""",
    re.VERBOSE,
)

# A <name>, some letters, a character, a class of them, a bracket or a bar; and any repeat of it.
Element = tuple[str, str]


def elements(source: str) -> list[Element] | None:
    """None if it uses syntax that is not known here."""
    found: list[Element] = _ELEMENT.findall(source)
    return found if "".join(map("".join, found)) == source else None


def looks_far_behind(source: str) -> bool:
    """Does it plainly look behind by no fixed distance: across a gap, or over a repeat?"""
    if "(?<" not in source:
        return False
    is_behind = [False]  # within each open bracket
    for atom, repeat in elements(source) or ():
        if atom[0] == "(":
            is_behind.append(atom.startswith("(?<") or (is_behind[-1] and atom == "(?:"))
        elif atom == ")":
            del is_behind[max(len(is_behind) - 1, 1) :]
        if is_behind[-1] and (atom == " " or repeat[:1] in ("?", "*", "+") or "," in repeat):
            return True
    return False
