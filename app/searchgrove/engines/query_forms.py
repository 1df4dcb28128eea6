"""A query in the form that one engine takes. What the engine has no operator for is left out."""

import re

from searchgrove.engines.definition import Definition
from searchgrove.net.addresses import is_within
from searchgrove.query import And, Node, Not, Or, Query, Term

OPERATORS = ("quotes", "-", "AND", "OR", "NOT", "ANDNOT", "()", "native")
# The placeholders of each field's template.
FIELD_PLACEHOLDERS = {"site": ("value",), "filetype": ("value",), "author": ("value",), "year": ("first", "last")}

_BANG = re.compile(r"(?<!\S)!\S+")
# With a `word` template, these name their own field and so need none.
_PREFIXED = re.compile(r"[a-z]{2,3}:|[a-z]+Date:\[")
_WORD_OPERATORS = ("quotes", "OR", "ANDNOT", "()", "native")


def engine_form(definition: Definition, query: Query, *, is_dated: bool = False) -> str:
    """The text for {query}; "" if the engine could be told nothing of what is sought."""
    operators = definition.operators
    if operators is None and definition.word:
        operators = _WORD_OPERATORS
    if operators is None or (not definition.word and _is_understood(query, operators)):
        text = query.text
    else:
        text = _Writer(definition, operators).write(query.root)
    text = " ".join("".join(" " if sign in definition.refused_signs else sign for sign in text).split()) or text
    if is_dated and re.search(" (?:OR|NOT|ANDNOT) ", text) and definition.time.get("*", "").startswith(" AND "):
        text = f"({text})"  # or the time range would bind only the last part
    return _BANG.sub(r'"\g<0>"', text) if definition.has_bangs else text


def can_answer(definition: Definition, query: Query) -> bool:
    """Whether asking the engine could bring a result that fits the query."""
    if not engine_form(definition, query):
        return False
    site, wanted = definition.result_site, [each.partition("/")[0] for each in query.required("site")]
    if not site:
        return True
    is_elsewhere = wanted and not any(is_within(site, each) or is_within(each, site) for each in wanted)
    is_excluded = any(is_within(site, each) for each in query.excluded("site"))
    wants_files = query.required("filetype") and {"html", "htm"}.isdisjoint(query.required("filetype"))
    return not (is_elsewhere or is_excluded or wants_files)


def _is_understood(query: Query, operators: tuple[str, ...]) -> bool:
    """Whether to send it as typed: it has no operators, or it is a Boolean expression in the engine's own syntax."""
    is_boolean = {"AND", "native"} <= set(operators) and query.operators <= {'"', "AND", "OR", "NOT", "native"}
    return not query.operators or (is_boolean and not query.operators.isdisjoint(("AND", "NOT", "native")))


class _Writer:
    def __init__(self, definition: Definition, operators: tuple[str, ...]) -> None:
        self._definition, self._takes = definition, operators
        self._joint = definition.word_joint if definition.word else " AND " if "AND" in operators else " "
        self._negation = next((f" {each} " for each in ("NOT", "ANDNOT") if each in operators), "")

    def write(self, node: Node) -> str:
        if isinstance(node, Term):
            return self._term(node)
        if isinstance(node, Not):
            return self._exclusion(node.part) if not self._negation else ""
        if isinstance(node, Or):
            if "OR" not in self._takes:
                # Side by side, two sites would both be required.
                words = (part for part in node.parts if not (isinstance(part, Term) and part.field))
                return " ".join(filter(None, map(self.write, words)))
            return " OR ".join(filter(None, map(self._operand, node.parts)))
        parts = [
            (part, self._exclusion(part.part) if isinstance(part, Not) else self.write(part)) for part in node.parts
        ]
        parts = [(part, text) for part, text in parts if text]
        if all(isinstance(part, Not) for part, _ in parts):
            return ""
        if not self._negation:
            return self._joint.join(text for _, text in parts)
        # Boolean engines read from the left, so alternatives need brackets, and exclusions come last.
        written, follows_word = "", False
        for part, text in sorted(parts, key=lambda each: isinstance(each[0], Not)):
            # PubMed maps a run of words to its subject headings as a whole, which AND would prevent.
            is_word = isinstance(part, Term) and not (part.quoted or part.field or self._definition.word)
            if written:
                written += self._negation if isinstance(part, Not) else " " if is_word and follows_word else self._joint
            written += self._bracketed(part, text) if len(parts) > 1 else text
            follows_word = is_word
        return written

    def _operand(self, node: Node) -> str:
        return self._bracketed(node, self.write(node))

    def _bracketed(self, node: Node, text: str) -> str:
        return f"({text})" if text and "()" in self._takes and isinstance(node, And | Or) else text

    def _exclusion(self, node: Node) -> str:
        """What follows the negation, or the minus and its term. Excluding a part of it would exclude too much."""
        if not self._is_exact(node):
            return ""
        if self._negation:
            return self._operand(node)
        return f"-{self._term(node)}" if "-" in self._takes and isinstance(node, Term) else ""

    def _is_exact(self, node: Node) -> bool:
        if isinstance(node, Term):
            is_lost = (node.native and not self._keeps_native(node)) or (node.quoted and "quotes" not in self._takes)
            return node.field in self._definition.query_fields if node.field else not is_lost
        return not isinstance(node, Not) and all(map(self._is_exact, node.parts))

    def _keeps_native(self, term: Term) -> bool:
        return "native" in self._takes and (not self._definition.word or bool(_PREFIXED.match(term.native)))

    def _term(self, term: Term) -> str:
        if term.native and self._keeps_native(term):
            return term.native
        # Unquoted, these would be read as syntax.
        is_phrase = term.quoted or (self._definition.word and re.search(r"[:() ]|^(?:AND|OR|(?:AND)?NOT)$", term.value))
        bare = term.value.replace('"', "")
        value = f'"{bare}"' if is_phrase and "quotes" in self._takes and bare else bare
        if template := self._definition.query_fields.get(term.field):
            first, _, last = term.value.partition("-")
            return template.replace("{first}", first).replace("{last}", last).replace("{value}", value)
        if term.field not in ("", "author") or not value:
            return ""
        return self._definition.word.replace("{word}", value) or value
