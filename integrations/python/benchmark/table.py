"""Prints Markdown tables, a row at a time."""

from statistics import geometric_mean


def print_row(*cells: object) -> None:
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def print_head(*titles: str) -> None:
    print_row(*titles)
    print_row("---", *["--:"] * (len(titles) - 1))


def rounded(number: float) -> str:
    return f"{number:.0f}" if number >= 100 else f"{number:.3g}"


def print_mean(title: str, ratios: list[float]) -> None:
    if ratios:
        print(
            f"{title}: geometric mean {rounded(geometric_mean(ratios))} of {len(ratios)}, "
            f"least {rounded(min(ratios))}",
            flush=True,
        )
