"""The figures as Markdown."""

from benchmarks.harness import INTERFACES, Target, Timing


def markdown(figures, cpu):
    features = {}
    for each in figures:
        if isinstance(each, Timing):
            features.setdefault(each.feature, {})[each.interface] = each
    times = [
        [feature, sizes(list(row.values())), *(times_cell(row.get(interface)) for interface in INTERFACES)]
        for feature, row in features.items()
    ]
    targets = [target_row(each) for each in figures if isinstance(each, Target)]
    legend = (
        f"Milliseconds{' of processor time (elapsed time in the window)' if cpu else ''} at the size given and at ten "
        "times that size, and the growth. A second size is that of the command line and the window.\n"
        "The command line's times are those of the whole command, Python's start included. In the window, opening "
        "includes clustering and painting."
    )
    parts = [legend, table(["Feature", "Size", "Library", "Command line", "Window"], times)] if times else []
    return "\n\n".join(parts + ([table(["Figure", "Measured", "At most"], targets)] if targets else []))


def sizes(timings):
    return "; ".join(dict.fromkeys(f"{each.size:,}" for each in timings)) + f" {timings[0].unit}"


def times_cell(timing):
    if timing is None:
        return ""
    return f"{number(1000 * timing.small)} → {number(1000 * timing.large)} (×{timing.large / timing.small:.1f})"


def target_row(target):
    measured = f"{number(target.value)} {target.unit}"
    if target.most is None:
        return [target.name, measured, ""]
    return [target.name, measured, f"{target.most:,}{', **missed**' if target.value > target.most else ''}"]


def number(value):
    return f"{value:,.0f}" if abs(value) >= 20 else f"{value:.1f}" if abs(value) >= 2 else f"{value:.2f}"


def table(header, rows):
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])
