"""python -m benchmarks [engine] [pages] [load] [class]: all four if none is named."""

import argparse

from . import engine, live_class, load, pages

PARTS = {"engine": engine.run, "pages": pages.run, "load": load.run, "class": live_class.run}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", type=str)
chosen = parser.parse_args().parts or PARTS
if unknown := set(chosen) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")
for part in chosen:
    PARTS[part]()
