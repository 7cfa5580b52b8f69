"""Prints the man page or the bash completion, from what the program says of itself, so that neither goes stale.

    python3 Scripts/lib/manual page|completion [RUNNER…] PROGRAM
"""

import sys

import completion
import page
from program import Program

sys.stdout.reconfigure(encoding="utf-8")
print({"page": page, "completion": completion}[sys.argv[1]].text(Program(sys.argv[2:])))
