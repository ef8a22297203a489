"""The mods that puzzlehand knows: its own two, and the original project's exporter."""

from pathlib import Path

import msgspec

from puzzlehand.baba.live.installation import Installation


class Mod(msgspec.Struct, frozen=True):
    file_name: str
    marker: str
    """Text by which a file is known to be this mod."""
    section: str
    """The INI section that it writes."""

    def copies_in(self, installation: Installation) -> list[Path]:
        return installation.copies_of(self.file_name, self.marker)

    def source(self) -> bytes:
        """Only our own mods ship with the package."""
        return (Path(__file__).parent / "lua" / self.file_name).read_bytes()


BRIDGE = Mod("puzzlehand_bridge.lua", "puzzlehand-bridge:", "bridge")
PROBE = Mod("puzzlehand_probe.lua", "puzzlehand-probe:", "probe")
EXPORTERS = (
    Mod("agent_state_export.lua", "baba-agent-state-export-v1", "agent_state"),
    Mod("codex_state_export.lua", "codex-baba-state-export-v1", "codex_state"),
)


def installed_exporters(installation: Installation) -> list[Mod]:
    return [mod for mod in EXPORTERS if mod.copies_in(installation)]
