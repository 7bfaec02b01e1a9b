"""GSP's events as a lattice of sequences that grows level by level."""

from fimviz.model.sequences import Pattern, Sequences, pattern_name, size_of
from fimviz.scenes.labels import short_names
from fimviz.scenes.scene import Scene
from fimviz.scenes.status import Link, Status
from fimviz.textbook.gsp import PSEUDOCODE, Counted, Joined, Pruned, Started
from fimviz.trace import Event, Recording

_LEGEND = {
    Status.CANDIDATE: "candidate",
    Status.FREQUENT: "frequent",
    Status.INFREQUENT: "counted, too rare",
    Status.PRUNED: "pruned uncounted",
}
_MOST_SEQUENCES_LISTED = 12


def gsp_scene(db: Sequences, recording: Recording[dict[Pattern, int]]) -> Scene:
    fold = _Fold(db)
    for event in recording.events:
        fold.apply(event)
    if recording.capped:
        fold.scene.frame(
            f"The trace stops at its cap of {len(recording.events):,} steps and claims no result; "
            "raise the minimum support or pick fewer items."
        )
    return fold.scene


class _Fold:
    def __init__(self, db: Sequences) -> None:
        self.names = db.names
        self.short = short_names(db.labels)
        self.scene = Scene(
            "GSP",
            code=PSEUDOCODE,
            stops={"prune": "next prune"},
            costs=("generated", "pruned", "counted"),
            key=self.short.key,
        )
        for status, words in _LEGEND.items():
            self.scene.legend[status] = words
        self.data = self.scene.table("Sequences", ["who", "visits"])
        self.frequent = self.scene.table("Frequent", ["pattern", "count"])
        self.listed = [db.name(at) for at in range(len(db))] if len(db) <= _MOST_SEQUENCES_LISTED else []
        for at, name in enumerate(self.listed):
            self.data.put(name, name, self.label(db.lists[at]))

    def label(self, pattern: Pattern) -> str:
        return pattern_name(pattern, self.short)[1:-1]

    def apply(self, event: Event) -> None:
        scene = self.scene
        holders = event.holders if isinstance(event, Counted) else ()
        for name in self.listed:
            self.data.mark(name, Status.MATCHED if name in holders else Status.PLAIN)
        match event:
            case Started(candidates):
                for candidate in candidates:
                    self.add(candidate)
            case Joined(candidate, left, right):
                self.add(candidate)
                scene.ring(left, right)
                for parent in (left, right):
                    scene.link(parent, candidate, Link.FAINT)
                    scene.beam(parent, candidate)
            case Pruned(candidate, missing):
                scene.decide(candidate, Status.PRUNED)
                # A missing subsequence need not have been a candidate itself.
                if missing in scene:
                    scene.ring(missing, tone="orange")
                    scene.beam(missing, candidate, Link.GUILTY)
            case Counted(candidate):
                scene.decide(
                    candidate, Status.FREQUENT if event.frequent else Status.INFREQUENT, note=f"{len(holders):,}"
                )
                scene.ring(candidate)
                if event.frequent:
                    self.frequent.put(candidate, self.label(candidate), len(holders), status=Status.FREQUENT)
        scene.narrate(event, self.names, tags=["prune"] if isinstance(event, Pruned) else [])

    def add(self, candidate: Pattern) -> None:
        size = size_of(candidate)
        self.scene.captions[size] = f"C{size}"
        self.scene.add(
            candidate, self.label(candidate), Status.CANDIDATE, name=pattern_name(candidate, self.names), level=size
        )
