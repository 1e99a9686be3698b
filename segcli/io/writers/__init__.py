"""The output formats, a module each. `segcli/registry.py` lists them."""
