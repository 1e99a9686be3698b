"""The recipe of the bundled provision model: `python -m segcli.training.provision --help`."""
