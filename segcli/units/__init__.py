"""The kinds of cut, a module each. `segcli/registry.py` lists them."""
