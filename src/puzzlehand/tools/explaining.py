"""explain: says again, on request, what a run is told only once."""

from puzzlehand.core.report import Report, lines
from puzzlehand.tools.definition import AnyCall, NoArguments, tool
from puzzlehand.tools.status import meanings_text


class Explanation(Report, kw_only=True):
    primer: str | None = None
    meanings: dict[str, str]

    def text(self) -> str:
        return lines([self.primer, meanings_text(self.meanings)])


@tool(read_only=True)
def explain(call: AnyCall, args: NoArguments) -> Explanation:
    """Show the game's rules again."""
    seen = call.session.observe()
    meanings = call.spec.guide.meanings(seen.board) if seen else {}
    return Explanation(primer=call.spec.primer(call.session.assist), meanings=meanings)
