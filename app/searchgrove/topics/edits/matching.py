"""Finding an edited topic again, in a tree that may have been clustered anew or from more results.

An edited topic keeps the results that it had, and takes in none that the user saw outside it.
Results that came later join it when the clustering puts them with its own.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from searchgrove.topics.edits.nodes import Node, empty_node

# A label still fits a topic that shares this much with the one it was made for.
_STILL_FITS = 0.6
FEWEST_MEMBERS = 2


@dataclass(frozen=True, slots=True)
class Target:
    """A `TopicRef`, or several as one, in the present list's indices."""

    labels: Collection[str]
    depth: int
    members: set[int]
    # The members that were in no other topic.
    alone: set[int]
    outsiders: set[int]

    def may_be(self, node: Node) -> bool:
        return not node.hidden_by and (not node.named_by_user or node.topic.label in self.labels)

    def similarity(self, node: Node) -> tuple[float, bool, bool]:
        """Jaccard's measure over the results that the user saw, then what breaks a tie."""
        overlap = len(node.members & self.members) / (len(self.members) + len(node.members & self.outsiders) or 1)
        return overlap, node.topic.label in self.labels, len(node.lineage()) - 1 == self.depth


def closest(root: Node, target: Target, least: float) -> Node | None:
    best = max(filter(target.may_be, root.descendants(hidden=False)), key=target.similarity, default=None)
    return best if best and target.similarity(best)[0] >= least else None


def find_or_assemble(root: Node, target: Target) -> Node:
    """The target topic, put together from the tree's pieces if it is not there whole. It must have members."""
    sizes = {node: len(node.members) for node in root.descendants()}
    node = closest(root, target, 1) or _assemble(_parent_for(root, target), target)
    own = {*node.lineage(), *node.descendants()}
    for other in list(root.descendants()):
        # What the user made of a subtopic follows the topic, wherever it had settled.
        inside = other.members & target.alone and not other.members & target.outsiders
        if inside and other not in own and other.named_by_user:
            other.replace_with([])
            node.add_children([other])
            own.update([other, *other.descendants()])
    for level in node.lineage():
        level.remove_from_siblings(target.alone)
    for other in reversed(list(root.descendants())):
        if len(other.members) < _STILL_FITS * sizes.get(other, 0) and not other.edited:
            other.stale = True
            if len(other.members) < FEWEST_MEMBERS and other not in node.lineage():
                other.replace_with(other.children)
    return node


def _parent_for(root: Node, target: Target) -> Node:
    """The parent for a subtopic: one that has most of its results, and is more than that subtopic."""
    parent = root
    for _ in range(target.depth):
        best = max(parent.visible_children(), key=lambda node: len(node.members & target.members), default=None)
        if not best or 2 * len(best.members & target.members) <= len(target.members):
            break
        if target.may_be(best) and 4 * len(best.members & target.outsiders) < len(target.members):
            break
        parent = best
    return parent


def _assemble(parent: Node, target: Target) -> Node:
    pieces = sorted(_pieces(parent, target), key=target.similarity, reverse=True)
    node = empty_node("")
    node.stale = not pieces or target.similarity(pieces[0])[0] < _STILL_FITS
    if pieces:
        model = next((piece for piece in pieces if piece.named_by_user), pieces[0])
        node.topic, node.named_by_user = model.topic, model.named_by_user
        node.stale |= model.stale
    larger = [place for place, child in enumerate(parent.children, 1) if len(child.members) > len(target.members)]
    parent.add_children([node], max(larger, default=0))
    for piece in pieces:
        _split_off(piece, target.outsiders)
        node.absorb(piece)
    node.add(target.members, {})
    return node


def _pieces(parent: Node, target: Target) -> Iterator[Node]:
    for node in filter(target.may_be, parent.children):
        if len(node.members & target.members) > len(node.members & target.outsiders):
            yield node
        else:
            yield from _pieces(node, target)


def _split_off(piece: Node, outsiders: set[int]) -> None:
    """Take the outsiders out of a piece and leave them beside it, as a topic of their own."""
    assert piece.parent
    for node in list(piece.descendants()):
        if node.edited and node.members & outsiders and piece in node.lineage():
            node.replace_with([])
            piece.parent.add_children([node])
    elsewhere = (sibling.members for sibling in piece.parent.children if sibling is not piece)
    loose = (piece.members & outsiders).difference(*elsewhere)
    if len(loose) >= FEWEST_MEMBERS:
        rest = Node(piece.topic, loose, weights=dict(piece.weights), stale=True)
        piece.parent.add_children([rest])
    piece.remove(outsiders)
