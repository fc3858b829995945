"""The `facedown` command on a system that allows it 100 open files."""

import resource

from config.cli import main

resource.setrlimit(resource.RLIMIT_NOFILE, (100, 100))
main()
