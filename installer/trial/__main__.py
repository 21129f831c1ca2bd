"""Usage: python -m installer.trial INSTALLER NEW_FOLDER"""

import signal
import sys
import time
from pathlib import Path

from installer.trial.steps import STEPS, Trial
from installer.trial.wine import fresh_wine


def main(installer: Path, folder: Path) -> None:
    # Wine and its screen are ended on the way out, even when CI runs out of time.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    started = time.monotonic()
    with fresh_wine(folder) as wine:
        trial = Trial(wine, installer)
        try:
            for step in STEPS:
                step(trial)
                print(f"{time.monotonic() - started:4.0f} s  {step.__name__.replace('_', ' ')}", flush=True)
        except Exception:
            print(trial.logs(), file=sys.stderr)
            raise


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
