"""Runs the named files of comparisons/, or all of them."""

import importlib
import pathlib
import sys

names = sorted(path.stem for path in (pathlib.Path(__file__).parent / "comparisons").glob("*.py"))
for wanted in sys.argv[1:] or names:
    if wanted not in names:
        print(f"bench: unknown comparison '{wanted}'. Use {', '.join(names)}.", file=sys.stderr)
        sys.exit(2)
    importlib.import_module(f"comparisons.{wanted}").run()
