"""A host that runs app.py as a plain script. It takes the `--server.NAME=VALUE` flags of `streamlit run`."""

import sys
from pathlib import Path

from streamlit.web import bootstrap

flags = dict(flag.removeprefix("--").replace(".", "_", 1).split("=") for flag in sys.argv[1:])
flags |= {"server_port": int(flags["server_port"]), "server_headless": True}
bootstrap.load_config_options(flags)
bootstrap.run(str(Path("app.py").resolve()), False, [], flags)
