"""The entry point of the `seg` command, which makes its start-up quick and quiet."""

import gc
import signal
import sys


def main() -> None:
    """Set up the interpreter for a quick start, and run the command line."""
    # While the libraries load there is nothing to clear away, and Ctrl-C can simply end it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()  # modules are never garbage, and searching them costs a tenth of the start-up
    sys.setswitchinterval(2e-4)  # or a thread waits 5 ms for Python after each 1 ms of network
    from segcli.cli.app import run

    run()  # which undoes both


if __name__ == "__main__":
    main()
