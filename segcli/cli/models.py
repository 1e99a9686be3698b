"""`seg models`."""

from segcli.cli.output import print_table
from segcli.models.folder import NETWORK, bundled, read_config


def models() -> None:
    """List the bundled models, and those converted into the cache."""
    from segcli.models.cache import cached

    rows = [["name", "kind", "unit", "network", "MB", "folder"]]
    for name, folder in [*bundled().items(), *((None, folder) for folder in cached())]:
        config, size = read_config(folder), (folder / NETWORK).stat().st_size / 1e6
        kind = [name, "bundled"] if name else [config.origin, "cached"]
        rows.append([*kind, config.unit, config.architecture, f"{size:.1f}", str(folder)])
    print_table(rows)
