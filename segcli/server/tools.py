"""Offer segmenting and reflow as MCP tools."""

import json
from typing import Any, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import ValidationError

from segcli import __version__
from segcli.core.labels import Role
from segcli.errors import SegError
from segcli.options import SPECS
from segcli.segment import Level, Section
from segcli.server.schema import Request
from segcli.server.service import Service

UnitChoice: Any = Literal[SPECS["unit"].choices]
MarkupChoice: Any = Literal[SPECS["markup"].choices]


def mcp_server(service: Service) -> MCPServer:
    """Build the MCP server. The docstrings of its tools are shown to clients."""
    server = MCPServer("seg", version=__version__, log_level="ERROR")

    def answer(**fields: Any) -> dict[str, Any]:
        """Run one request, and report a failure as a tool error."""
        try:
            return json.loads(service.answer(Request(**fields)))
        except ValidationError as error:
            raise ToolError("{loc[0]}: {msg}".format(**error.errors()[0])) from None
        except SegError as error:
            raise ToolError(str(error)) from None

    @server.tool()
    def segment(
        text: str,
        unit: UnitChoice = "auto",
        max_length: int | None = None,
        remove_noise: bool = False,
        sections: list[Section] | None = None,
        level: Level | None = None,
        roles: list[Role] | None = None,
    ) -> dict[str, Any]:
        """Cut a law into provisions with their paths, or prose into topics, sentences or lines.

        max_length is in characters. remove_noise drops a law's letterheads and page numbers.
        level keeps each article, or each paragraph, whole. roles keeps those parts of a judgment.
        """
        return answer(
            text=text,
            unit=unit,
            max_length=max_length,
            remove_noise=remove_noise,
            sections=sections,
            level=level,
            roles=roles,
        )

    @server.tool()
    def reflow(
        text: str,
        unit: Literal["line", "sentence"] = "line",
        markup: MarkupChoice = "auto",
        max_length: int | None = None,
    ) -> str:
        """Give prose semantic line breaks, or a sentence a line. Only white space changes."""
        reply = answer(text=text, format="reflow", unit=unit, markup=markup, max_length=max_length)
        return reply["text"]

    return server
