import signal


def main() -> None:
    # While the libraries load there is nothing to clear away, and Ctrl-C can simply end it.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    from segcli.cli.app import run

    signal.signal(signal.SIGINT, handler)
    run()


if __name__ == "__main__":
    main()
