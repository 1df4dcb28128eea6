"""Numbers fitted to labelled result lists: tests/benchmarks/fit_topics.py makes and cross-validates them."""

from collections.abc import Mapping

# Each number has a value for three kinds of list: snippets about things that share a name, short entries on one
# subject, and abstracts. A list takes a blend of the three.
Fit = Mapping[str, tuple[float, float, float]]


def blend(fit: Fit, namesakes: float, abstracts: float) -> dict[str, float]:
    entries = 1 - namesakes - abstracts
    return {name: namesakes * a + entries * b + abstracts * c for name, (a, b, c) in fit.items()}


AUTO: Fit = {
    "term count": (0.41, 0.26, 0.11),
    "term title": (0.02, -0.19, -0.07),
    "term lateness": (-0.31, -0.22, -0.07),
    "term beside_query": (0.14, 0.68, 0.62),
    "term share": (0.4, 0.13, 0.05),
    "term single": (-0.4, -0.42, -0.47),
    "term sites": (0.72, 0.29, 0.24),
    "term repeats": (0.03, 0.19, 0.09),
    "term in_titles": (0.03, -0.14, 0.0),
    "term capitals": (0.38, 0.57, 0.5),
    "term noun": (-0.43, 0.23, 0.38),
    "term adjective": (-0.21, -0.05, -0.1),
    "term rarity": (0.49, 0.03, 0.12),
    "term unknown": (0.36, 0.5, 0.71),
    "term boilerplate": (-1.08, -0.03, -0.06),
    "term vague": (-0.82, -0.01, -0.08),
    "term kind": (-0.12, -0.08, -0.05),
    "meaning count": (0.53, 0.46, 0.23),
    "meaning title": (-0.05, -0.29, 0.38),
    "meaning lateness": (-0.25, -0.13, -0.12),
    "meaning beside_query": (0.37, 0.16, 0.15),
    "meaning share": (0.51, 0.11, 0.28),
    "meaning single": (0.11, -0.17, -0.41),
    "meaning sites": (0.39, 0.23, 0.2),
    "meaning repeats": (0.19, 0.39, 0.65),
    "meaning in_titles": (-0.18, 0.05, 1.05),
    "meaning capitals": (0.03, -0.46, -0.64),
    "meaning noun": (0.34, 0.19, 0.33),
    "meaning adjective": (-0.25, 0.02, 0.38),
    "meaning rarity": (0.13, 0.21, 0.5),
    "meaning unknown": (0.0, 0.0, 0.0),
    "meaning boilerplate": (-1.2, 0.02, 0.08),
    "meaning vague": (-0.86, 0.08, -0.02),
    "meaning kind": (0.35, 0.06, -0.2),
    "meanings": (0.28, 1.0, 0.65),
    "meanings centring": (0.33, 1.0, 1.0),
    "cut": (0.76, 0.52, 0.56),
    "cut_growth": (0.0, 0.0, 0.4),
    "delta": (2.02, 1.77, 1.57),
    "size_bonus": (12.22, 4.0, 0.99),
    "join": (0.35, 0.58, 0.58),
    "join_bonus": (1.0, 0.0, 0.0),
    "flattening": (0.0, 0.8, 0.8),
}
DEEP: Fit = {
    **AUTO,
    "meanings": (0.17, 0.3, 0.3),
    "cut": (0.73, 0.57, 0.62),
    "delta": (2.28, 1.53, 1.53),
    "size_bonus": (8.74, 2.9, 1.93),
    "join": (0.46, 0.71, 0.71),
    "flattening": (0.0, 0.5, 0.5),
    "sentences": (0.98, 2.4, 2.4),
    "sentences centring": (0.5, 1.0, 1.0),
}
