"""Confirms from the layout what is page furniture: the network only proposes it."""
