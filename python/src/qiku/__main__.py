"""The `qiku` command."""

import signal
import sys

from . import _native


def main() -> None:
    # Python would only note Ctrl-C, and act on it once the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.run_program(["qiku", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
