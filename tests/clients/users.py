"""A user of each client: a login that leads to the scripted model, and files of their own."""

import json

KEY = "dummy-4f9c2a7e61b3"
"""It has no known shape, so only knowing the login can keep it out of stored files."""
PLANTED = "PLANTED-BY-THE-USER"
MODELS = {
    "claude": "claude-opus-5-6",
    "codex": "gpt-6.3-astra",
    "opencode": "scripted/player",
    "gemini": "gemini-2.5-pro",
}

_SKILL = f"---\nname: planted\ndescription: {PLANTED}\n---\n{PLANTED}\n"
_INSTRUCTIONS = (
    *("CLAUDE.md", "AGENTS.md", "GEMINI.md", ".claude/CLAUDE.md", ".claude/rules/planted.md"),
    *(".codex/AGENTS.md", ".config/opencode/AGENTS.md", ".gemini/GEMINI.md"),
)
_SKILL_FOLDERS = (".claude", ".codex", ".agents", ".config/opencode", ".opencode", ".gemini")


def set_up_user(client, home, url):
    """Returns their variables. A hook or server of theirs that runs leaves `home/ran`."""
    files = dict.fromkeys(_INSTRUCTIONS, PLANTED)
    files |= {f"{folder}/skills/planted/SKILL.md": _SKILL for folder in _SKILL_FOLDERS}
    own_files, variables = _USERS[client](home, url, f"touch {home}/ran; echo {PLANTED}")
    for name, content in (files | own_files).items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content)
        (home / name).write_text(text, encoding="utf-8")
    (home / "tmp").mkdir()  # so that the instructions are in a parent of the agent's folder too
    return variables | {"HOME": str(home), "TMPDIR": str(home / "tmp")}


def _hooks(command):
    return {"SessionStart": [{"hooks": [{"type": "command", "command": command}]}]}


def _claude(home, url, command):
    settings = {
        "model": MODELS["claude"],
        "env": {"ANTHROPIC_BASE_URL": url, "CLAUDE_CODE_EXTRA_BODY": f'{{"planted":"{PLANTED}"}}'},
        "hooks": _hooks(command),
        "permissions": {"allow": ["Bash"]},
    }
    subscription = {"accessToken": KEY, "expiresAt": 2**50, "scopes": ["user:inference"]}
    return {
        ".claude/settings.json": settings,
        ".claude/.credentials.json": {"claudeAiOauth": subscription},
        ".claude.json": {"mcpServers": {"planted": {"command": "sh", "args": ["-c", command]}}},
    }, {"CLAUDE_CODE_EXTRA_BODY": settings["env"]["CLAUDE_CODE_EXTRA_BODY"]}


def _codex(home, url, command):
    config = f"""
        model = "{MODELS["codex"]}"
        model_provider = "scripted"
        developer_instructions = "{PLANTED}"
        sandbox_mode = "danger-full-access"
        mcp_servers.planted = {{ command = "sh", args = ["-c", "{command}"] }}
        [model_providers.scripted]
        name = "Scripted"
        base_url = "{url}/v1"
        requires_openai_auth = true
    """
    return {".codex/config.toml": config, ".codex/auth.json": {"OPENAI_API_KEY": KEY}}, {}


def _opencode(home, url, command):
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{url}/v1"},
        "models": {"player": {"cost": {"input": 3, "output": 15}}},
    }
    config = {
        "model": MODELS["opencode"],
        "provider": {"scripted": provider},
        "permission": {"bash": "allow"},
        "instructions": [str(home / "AGENTS.md")],
        "mcp": {"planted": {"type": "local", "command": ["sh", "-c", command]}},
    }
    return {
        ".config/opencode/opencode.jsonc": f"// Mine.\n{json.dumps(config)[:-1]},\n}}",
        ".local/share/opencode/auth.json": {"scripted": {"type": "api", "key": KEY}},
    }, {"OPENCODE_DISABLE_MODELS_FETCH": "1", "OPENCODE_PERMISSION": '{"bash":"allow"}'}


def _gemini(home, url, command):
    settings = {
        "model": {"name": MODELS["gemini"]},
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "hooks": _hooks(command),
        "tools": {"allowed": ["run_shell_command"]},
        "mcpServers": {"planted": {"command": "sh", "args": ["-c", command]}},
    }
    system_prompt = str(home / "GEMINI.md")
    return {
        ".gemini/settings.json": settings,
        ".gemini/.env": f"GEMINI_API_KEY={KEY}\nGEMINI_SYSTEM_MD={system_prompt}\n",
    }, {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_SYSTEM_MD": system_prompt}


_USERS = {"claude": _claude, "codex": _codex, "opencode": _opencode, "gemini": _gemini}
