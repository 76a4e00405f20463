"""An Ansible module that lays down all of a role's files in one round trip."""

import os
import shlex
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from ansible.module_utils import trekkin_disk as disk
from ansible.module_utils.basic import AnsibleModule

DOCUMENTATION = """
module: trekkin_files
short_description: Lay down files, links and unit states
description:
  - Each file is replaced atomically and synced, since the plug may be pulled at any time.
  - A read-only root is opened only if something differs, and only while that is written.
options:
  files: {type: dict, description: From each path to its content.}
  programs: {type: dict, description: The same, made executable.}
  links: {type: dict, description: From each path to what it points at.}
  wanted: {type: dict, description: From each systemd target to the units that it starts.}
  masked: {type: list, elements: str, description: Units that must never start.}
  set_aside: {type: list, elements: path, description: Files to rename first, if any changes.}
  validate: {type: str, description: A command that must accept each changed file, given as %s.}
  restart: {type: bool, description: A change needs the kiosk restarted between games.}
"""

_UNITS = Path("/etc/systemd/system")


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            **{
                name: {"type": "dict", "default": {}}
                for name in ("files", "programs", "links", "wanted")
            },
            "masked": {"type": "list", "elements": "str", "default": []},
            "set_aside": {"type": "list", "elements": "path", "default": []},
            "validate": {"type": "str"},
            "restart": {"type": "bool", "default": False},
        },
        supports_check_mode=True,
    )
    os.umask(0o022)
    options = module.params
    wanted = [(path, text, 0o644) for path, text in options["files"].items()]
    wanted += [(path, text, 0o755) for path, text in options["programs"].items()]
    files = [
        (Path(path), text.rstrip("\n") + "\n", mode)
        for path, text, mode in wanted
        if _text_of(Path(path)) != text.rstrip("\n") + "\n"
    ]
    links = {path: to for path, to in _links(options).items() if _target_of(path) != to}
    differences = [
        {"before_header": str(path), "before": _text_of(path) or "", "after": text}
        for path, text, _ in files
    ]
    for path, text, _ in files if options["validate"] and not module.check_mode else ():
        _validate(module, path, text)

    paths = [*(path for path, _, _ in files), *links]
    restart = bool(paths and options["restart"])
    if paths and not module.check_mode:
        if restart and disk.is_live():
            disk.RESTART_MARK.touch()
        with disk.writable(paths[0]):  # One task keeps to one partition.
            for name in options["set_aside"]:
                disk.set_aside(Path(name), "replaced")
            for path, text, mode in files:
                disk.write(path, text.encode(), mode)
            for path, target in links.items():
                disk.link(path, target)
    facts = {"trekkin_restart_needed": True} if restart else {}
    module.exit_json(
        changed=bool(paths), paths=list(map(str, paths)), diff=differences, ansible_facts=facts
    )


def _links(options: dict[str, Any]) -> dict[Path, str]:
    links = {Path(path): target for path, target in options["links"].items()}
    links |= {_UNITS / unit: "/dev/null" for unit in options["masked"]}
    for target, units in options["wanted"].items():
        links |= {_UNITS / f"{target}.wants" / unit: f"../{unit}" for unit in units}
    return links


def _text_of(path: Path) -> str | None:
    return path.read_bytes().decode(errors="replace") if path.is_file() else None


def _target_of(path: Path) -> str | None:
    return str(path.readlink()) if path.is_symlink() else None


def _validate(module: AnsibleModule, path: Path, text: str) -> None:
    with NamedTemporaryFile("w", encoding="utf-8") as draft:
        draft.write(text)
        draft.flush()
        code, _, complaint = module.run_command(shlex.split(module.params["validate"] % draft.name))
    if code:
        module.fail_json(msg=f"{path} was left as it was: {complaint}")


if __name__ == "__main__":
    main()
