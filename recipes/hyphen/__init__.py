"""The classifier of hyphens at line ends."""
