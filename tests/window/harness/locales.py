"""Real locales, compiled into the build folder so that the machine need not have them."""

import subprocess
import tempfile
from pathlib import Path

LOCALES = {"en": "en_US", "tr": "tr_TR", "ar": "ar_KW", "el": "el_GR"}


def locale_environment(language: str, build: Path) -> dict[str, str]:
    folder = build / "locales"
    locale = folder / f"{LOCALES[language]}.UTF-8"
    if not locale.exists():
        folder.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            made = Path(scratch) / "locale"
            subprocess.run(["localedef", "-i", LOCALES[language], "-f", "UTF-8", made], check=True)
            try:
                made.rename(locale)
            except OSError:  # another test made it meanwhile
                if not locale.exists():
                    raise
    return {"LOCPATH": str(folder), "LC_ALL": locale.name, "LANG": locale.name}
