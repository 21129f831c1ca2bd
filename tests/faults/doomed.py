"""The command line, with a fault arranged for one exact moment.

python -m tests.faults.doomed full BYTES COMMAND…         no file can grow beyond that size
python -m tests.faults.doomed killed BYTES COMMAND…       it is killed in the write that would
python -m tests.faults.doomed migrating APP COMMAND…      it is killed before that app's migration is recorded
"""

import os
import signal
import subprocess
import sys
from pathlib import Path


def run_doomed(installation, *arguments):
    command = [sys.executable, "-B", "-m", __name__, *map(str, arguments)]
    return subprocess.run(
        command,
        env=installation.environment,
        cwd=Path(__file__).parents[2],
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


def _limit_files(size):
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def _die_before_recording(doomed_app):
    from django.db.migrations.recorder import MigrationRecorder

    record = MigrationRecorder.record_applied

    def record_or_die(recorder, app, name):
        if app == doomed_app:
            os.kill(os.getpid(), signal.SIGKILL)
        record(recorder, app, name)

    MigrationRecorder.record_applied = record_or_die


if __name__ == "__main__":
    from capicua.cli import main

    fault, moment, *arguments = sys.argv[1:]
    if fault == "migrating":
        _die_before_recording(moment)
    else:
        _limit_files(int(moment))
    if fault == "killed":
        # Python ignores this signal. Left to the system, it ends the process as abruptly as SIGKILL.
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    sys.exit(main(arguments))
