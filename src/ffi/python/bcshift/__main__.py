"""The `bcshift` command, as the wheel installs it."""

import os
import signal
import sys

from bcshift import _native


def main() -> int:
    # Python's own handler would hold Ctrl-C back until the command had finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # `compile` asks `python3` for NVIDIA's wheels, and should find those of this environment, activated or not.
    os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", os.defpath)])
    program = "bcshift" if __name__ == "__main__" else sys.argv[0]
    return _native.run_command([program, *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
