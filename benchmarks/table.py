"""Prints figures as the rows of a Markdown table."""


def heading() -> None:
    print(f"| {'Figure':52} | {'Ours':>8} | {'Peer':>8} | {'Target':18} |\n|---|---|---|---|")


def row(figure: str, ours: float, peer: float | None = None, limit: float | None = None) -> None:
    verdict = "" if limit is None else f"<= {limit:.3g}: {'met' if ours <= limit else 'MISSED'}"
    shown = "" if peer is None else f"{peer:.4g}"
    print(f"| {figure:52} | {ours:8.4g} | {shown:>8} | {verdict:18} |", flush=True)
