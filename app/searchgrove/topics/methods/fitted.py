"""Numbers fitted to labelled result lists: tests/benchmarks/fit_topics.py makes and cross-validates them."""

from collections.abc import Mapping

# Each number has a value for three kinds of list: snippets about things that share a name, short entries on one
# subject, and abstracts. A list takes a blend of the three.
Fit = Mapping[str, tuple[float, float, float]]


def blend(fit: Fit, namesakes: float, abstracts: float) -> dict[str, float]:
    entries = 1 - namesakes - abstracts
    return {name: namesakes * a + entries * b + abstracts * c for name, (a, b, c) in fit.items()}


AUTO: Fit = {
    "term count": (0.41, 0.28, 0.17),
    "term title": (0.02, -0.14, -0.01),
    "term lateness": (-0.31, -0.21, -0.08),
    "term beside_query": (0.15, 0.76, 0.7),
    "term share": (0.4, 0.18, 0.11),
    "term single": (-0.4, -0.47, -0.51),
    "term sites": (0.72, 0.29, 0.22),
    "term repeats": (0.03, 0.2, 0.09),
    "term in_titles": (0.03, -0.13, 0.02),
    "term capitals": (0.38, 0.52, 0.45),
    "term noun": (-0.43, 0.24, 0.39),
    "term adjective": (-0.21, -0.08, -0.13),
    "term rarity": (0.49, 0.01, 0.15),
    "term unknown": (0.37, 0.47, 0.64),
    "term boilerplate": (-1.08, -0.06, -0.11),
    "term vague": (-0.81, -0.03, -0.11),
    "term kind": (-0.12, -0.1, -0.07),
    "meaning count": (0.52, 0.43, 0.21),
    "meaning title": (-0.04, -0.3, 0.34),
    "meaning lateness": (-0.25, -0.15, -0.14),
    "meaning beside_query": (0.37, 0.13, 0.14),
    "meaning share": (0.5, 0.08, 0.32),
    "meaning single": (0.11, -0.05, -0.17),
    "meaning sites": (0.39, 0.26, 0.24),
    "meaning repeats": (0.19, 0.37, 0.63),
    "meaning in_titles": (-0.17, -0.01, 0.95),
    "meaning capitals": (0.02, -0.42, -0.57),
    "meaning noun": (0.34, 0.17, 0.32),
    "meaning adjective": (-0.25, 0.03, 0.36),
    "meaning rarity": (0.13, 0.21, 0.47),
    "meaning unknown": (0.0, 0.0, 0.0),
    "meaning boilerplate": (-1.2, 0.0, 0.08),
    "meaning vague": (-0.86, 0.1, -0.01),
    "meaning kind": (0.36, 0.06, -0.19),
    "meanings": (0.28, 0.97, 0.63),
    "meanings centring": (0.33, 1.0, 1.0),
    "cut": (0.77, 0.62, 0.67),
    "cut_growth": (0.0, -0.15, 0.4),
    "delta": (2.05, 1.78, 1.58),
    "size_bonus": (13.62, 4.68, 1.16),
    "join": (0.35, 0.59, 0.59),
    "join_bonus": (1.0, 0.0, 0.0),
    "flattening": (0.0, 0.8, 0.8),
    "term cohesion": (0.02, -0.15, -0.28),
    "meaning cohesion": (0.13, 0.17, 0.39),
}
DEEP: Fit = {
    **AUTO,
    "meanings": (0.17, 0.37, 0.37),
    "cut": (0.76, 0.54, 0.59),
    "delta": (2.27, 1.58, 1.58),
    "size_bonus": (8.22, 2.92, 1.94),
    "join": (0.46, 0.67, 0.67),
    "flattening": (0.0, 0.5, 0.5),
    "sentences": (1.07, 2.44, 2.44),
    "sentences centring": (0.5, 1.0, 1.0),
}
