"""Numbers fitted to labelled result lists: tests/benchmarks/fit_topics.py makes and cross-validates them."""

from collections.abc import Mapping

# Each number has a value for three kinds of list: snippets about things that share a name, short entries on one
# subject, and abstracts. A list takes a blend of the three.
Fit = Mapping[str, tuple[float, float, float]]


def blend(fit: Fit, namesakes: float, abstracts: float) -> dict[str, float]:
    entries = 1 - namesakes - abstracts
    return {name: namesakes * a + entries * b + abstracts * c for name, (a, b, c) in fit.items()}


AUTO: Fit = {
    "term count": (0.54, 0.28, 0.09),
    "term title": (0.14, -0.09, 0.01),
    "term lateness": (-0.26, -0.27, -0.11),
    "term beside_query": (0.19, 0.78, 0.82),
    "term share": (0.42, 0.25, 0.08),
    "term single": (-0.29, -0.38, -0.45),
    "term sites": (0.52, 0.21, 0.19),
    "term repeats": (0.07, 0.18, -0.03),
    "term in_titles": (0.03, -0.08, 0.02),
    "term capitals": (0.52, 0.38, 0.35),
    "term noun": (-0.29, 0.21, 0.35),
    "term adjective": (-0.14, -0.11, -0.12),
    "term rarity": (0.37, -0.01, 0.16),
    "term unknown": (0.33, 0.43, 0.76),
    "term boilerplate": (-0.2, -0.08, -0.09),
    "term vague": (-0.27, -0.14, -0.24),
    "term kind": (-0.02, 0.05, 0.03),
    "meaning count": (0.45, 0.37, 0.18),
    "meaning title": (0.03, -0.3, 0.37),
    "meaning lateness": (-0.19, -0.13, -0.12),
    "meaning beside_query": (0.24, 0.02, 0.1),
    "meaning share": (0.47, 0.0, 0.24),
    "meaning single": (-0.06, -0.16, -0.36),
    "meaning sites": (0.49, 0.16, 0.15),
    "meaning repeats": (0.06, 0.39, 0.65),
    "meaning in_titles": (0.02, 0.13, 1.0),
    "meaning capitals": (0.27, -0.44, -0.67),
    "meaning noun": (0.28, 0.17, 0.17),
    "meaning adjective": (-0.16, 0.08, 0.51),
    "meaning rarity": (0.15, 0.24, 0.49),
    "meaning unknown": (0.0, 0.0, 0.0),
    "meaning boilerplate": (-0.32, 0.04, 0.06),
    "meaning vague": (-0.41, 0.14, 0.06),
    "meaning kind": (0.43, 0.05, -0.16),
    "meanings": (0.28, 1.0, 0.65),
    "meanings centring": (0.4, 1.0, 1.0),
    "cut": (0.5, 0.55, 0.6),
    "delta": (1.4, 1.8, 1.6),
    "size_bonus": (7.0, 2.0, 1.0),
    "join": (0.29, 0.6, 0.6),
    "join_bonus": (1.0, 0.0, 0.0),
    "flattening": (0.0, 0.8, 0.8),
}
DEEP: Fit = {
    **AUTO,
    "sentences": (0.6, 1.8, 1.8),
    "sentences centring": (0.5, 1.0, 1.0),
    "join": (0.45, 0.7, 0.7),
    "delta": (2.0, 2.0, 2.0),
}
