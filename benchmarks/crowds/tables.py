"""Prints Markdown tables."""


def row(*cells: object) -> None:
    print("|", " | ".join(figure(cell) if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")
