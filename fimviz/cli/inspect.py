"""fimviz inspect"""

from fimviz.cli.output import Output
from fimviz.cli.reading import File, Reading, keep_arrow_from_loading_pandas
lazy from fimviz.api.reading import read_transactions
lazy from fimviz.io.examples import named_example
lazy from fimviz.io.reading import read

_COMMONEST = 10


def command(file: File, reading: Reading, output: Output) -> None:
    """Show how a file is read: its layout, what was left out or merged, and the first baskets."""
    keep_arrow_from_loading_pandas()
    example = named_example(file)
    if example is None:
        db, report = read(file, reading.options())
        facts = report.to_json()
    else:
        db = read_transactions(file, **vars(reading))
        facts = {"example": example.title, "credit": example.credit, "transactions": db.total, "items": len(db.labels)}
        facts["notes"] = list(db.notes)
    commonest = sorted(db.most_frequent(_COMMONEST), key=lambda item: -db.item_counts[item])
    facts |= {
        "commonest": {db.labels[item]: int(db.item_counts[item]) for item in commonest},
        "first": [[db.labels[item] for item in db.rows[row]] for row in range(min(3, len(db)))],
    }
    if output.chosen_format == "table":
        # The notes say the same in words.
        facts = {
            name: value for name, value in facts.items() if name not in ("dropped", "repeats", "merged") and value != []
        }
    output.write_object(facts)
