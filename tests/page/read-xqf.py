"""Prints an XQF file's players and lines as JSON, as the cchess package reads them."""

import json
import sys

import cchess

game = cchess.read_from_xqf(sys.argv[1])
lines = [" ".join(line) for line in game.dump_iccs_moves()]
comment = game.first_move.annote
print(json.dumps({"red": game.info.get("red"), "comment": comment, "lines": lines}))
