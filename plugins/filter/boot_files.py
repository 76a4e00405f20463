"""Filters that keep what an owner has put in `config.txt` and `cmdline.txt`."""

import re
from collections.abc import Callable

OWN_LINES_MARK = "# Lines below this one are yours. The playbook keeps them."
_OURS_IN_CONFIG = re.compile(
    r"\s*(dtoverlay=vc4-f?kms-v3d|dtparam=audio=|gpu_mem|hdmi_(force_hotplug|group|mode|cvt|drive)"
    r"|disable_(splash|overscan|fw_kms_setup)|max_framebuffers|display_(hdmi_)?rotate)"
)


def owners_config(config_txt: str) -> str:
    """On a stock system that is the whole file, with the lines that we now set commented out."""
    _, mark, own = config_txt.partition(OWN_LINES_MARK)
    lines = (
        f"#{line}" if _OURS_IN_CONFIG.match(line) else line for line in config_txt.splitlines()
    )
    return f"{OWN_LINES_MARK}\n" + (own if mark else "\n".join(lines)).strip()


def owners_cmdline(cmdline_txt: str, ours: list[str]) -> list[str]:
    """The root device, the Wi-Fi country, a serial console, and so on."""
    taken = {word.partition("=")[0] for word in ours} | {"cma"}
    return [
        word
        for word in cmdline_txt.split()
        if not word.startswith("video=HDMI")
        and (word.startswith("video=") or word.partition("=")[0] not in taken)
    ]


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {"owners_config": owners_config, "owners_cmdline": owners_cmdline}
