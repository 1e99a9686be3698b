"""Cuts text where its meaning breaks."""

from segcli.core.labels import Label
from segcli.core.segment import Segment
from segcli.errors import OptionError, SegError
from segcli.segmenter import Segmenter

__all__ = ["Label", "OptionError", "SegError", "Segment", "Segmenter"]
__version__ = "0.1.0"
