"""Finding an edited topic again, in a tree that may have been clustered anew or from more results.

An edited topic keeps the results that it had, and takes in none that the user saw outside it.
Results that came later join it when the clustering puts them with its own.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from searchgrove.topics.edits.nodes import Node, blank

# A label still fits a topic that shares this much with the one it was made for.
_STILL_FITS = 0.6
FEWEST_MEMBERS = 2


@dataclass(frozen=True, slots=True)
class Wanted:
    """A `TopicRef`, or several as one, in the present list's indices."""

    labels: Collection[str]
    depth: int
    members: set[int]
    # The members that were in no other topic.
    alone: set[int]
    outsiders: set[int]

    def may_be(self, node: Node) -> bool:
        return not node.hidden_by and (not node.named_by_user or node.topic.label in self.labels)

    def likeness(self, node: Node) -> tuple[float, bool, bool]:
        """Jaccard's measure over the results that the user saw, then what breaks a tie."""
        overlap = len(node.members & self.members) / (len(self.members) + len(node.members & self.outsiders) or 1)
        return overlap, node.topic.label in self.labels, len(node.lineage()) - 1 == self.depth


def closest(root: Node, wanted: Wanted, least: float) -> Node | None:
    best = max(filter(wanted.may_be, root.below(hidden=False)), key=wanted.likeness, default=None)
    return best if best and wanted.likeness(best)[0] >= least else None


def settle(root: Node, wanted: Wanted) -> Node:
    """The wanted topic, put together from the tree's pieces if it is not there whole. It must have members."""
    sizes = {node: len(node.members) for node in root.below()}
    node = closest(root, wanted, 1) or _assemble(_home(root, wanted), wanted)
    own = {*node.lineage(), *node.below()}
    for other in list(root.below()):
        # What the user made of a subtopic follows the topic, wherever it had settled.
        inside = other.members & wanted.alone and not other.members & wanted.outsiders
        if inside and other not in own and other.named_by_user:
            other.give_way([])
            node.adopt([other])
            own.update([other, *other.below()])
    for level in node.lineage():
        level.remove_from_siblings(wanted.alone)
    for other in reversed(list(root.below())):
        if len(other.members) < _STILL_FITS * sizes.get(other, 0) and not other.steered:
            other.stale = True
            if len(other.members) < FEWEST_MEMBERS and other not in node.lineage():
                other.give_way(other.children)
    return node


def _home(root: Node, wanted: Wanted) -> Node:
    """The parent for a subtopic: one that has most of its results, and is more than that subtopic."""
    home = root
    for _ in range(wanted.depth):
        best = max(home.children_in_sight(), key=lambda node: len(node.members & wanted.members), default=None)
        if not best or 2 * len(best.members & wanted.members) <= len(wanted.members):
            break
        if wanted.may_be(best) and 4 * len(best.members & wanted.outsiders) < len(wanted.members):
            break
        home = best
    return home


def _assemble(home: Node, wanted: Wanted) -> Node:
    pieces = sorted(_pieces(home, wanted), key=wanted.likeness, reverse=True)
    node = blank("")
    node.stale = not pieces or wanted.likeness(pieces[0])[0] < _STILL_FITS
    if pieces:
        model = next((piece for piece in pieces if piece.named_by_user), pieces[0])
        node.topic, node.named_by_user = model.topic, model.named_by_user
        node.stale |= model.stale
    larger = [place for place, child in enumerate(home.children, 1) if len(child.members) > len(wanted.members)]
    home.adopt([node], max(larger, default=0))
    for piece in pieces:
        _part_with(piece, wanted.outsiders)
        node.absorb(piece)
    node.add(wanted.members, {})
    return node


def _pieces(parent: Node, wanted: Wanted) -> Iterator[Node]:
    for node in filter(wanted.may_be, parent.children):
        if len(node.members & wanted.members) > len(node.members & wanted.outsiders):
            yield node
        else:
            yield from _pieces(node, wanted)


def _part_with(piece: Node, outsiders: set[int]) -> None:
    """The outsiders stay beside the piece, as a topic of their own."""
    assert piece.parent
    for node in list(piece.below()):
        if node.steered and node.members & outsiders and piece in node.lineage():
            node.give_way([])
            piece.parent.adopt([node])
    elsewhere = (sibling.members for sibling in piece.parent.children if sibling is not piece)
    loose = (piece.members & outsiders).difference(*elsewhere)
    if len(loose) >= FEWEST_MEMBERS:
        rest = Node(piece.topic, loose, weights=dict(piece.weights), stale=True)
        piece.parent.adopt([rest])
    piece.remove(outsiders)
