"""Where things are. All but the root are relative to it, which is where every job runs."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = Path("target/release")
SCRATCH = Path("target/bench/inputs")
VENV = Path("target/bench/venv")
PYTHON = str(VENV / "bin/python")
