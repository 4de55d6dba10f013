"""Has schemathesis call every path of the API, as each kind of game's most able seats."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

# Each with the point that bots play up to, so that there is something to show.
SEATS = [
    ("air", "referee", "missions"),
    ("air", "allies", "next-week"),
    ("air", "public", "end"),
    ("hill", "grey", "next-week"),
    ("hill", "referee", "end"),
    ("companion", "table", None),
]
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]


def main(program, examples):
    with tempfile.TemporaryDirectory() as data:
        adjutant = [str(Path(program).resolve()), "--json", "--data", data]
        serve = [*adjutant, "serve", "--listen", "127.0.0.1:0"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
            try:
                admin = json.loads(server.stdout.readline())["admin"]
                for kind, seat, until in SEATS:
                    link = new_game(adjutant, kind, until)["links"][seat]
                    fuzz(admin, link, examples, data)
            finally:
                server.kill()


def new_game(adjutant, kind, until):
    game = json.loads(subprocess.check_output([*adjutant, "new", kind, "--seed", "1"]))
    if until:
        subprocess.check_output([*adjutant, "auto", game["id"], "--until", until])
    return game


def fuzz(admin, link, examples, folder):
    origin, token = admin.split("/admin/")
    kind, secret = link.split("/")[-2:]
    Path(folder, "schemathesis.toml").write_text(
        f'[parameters]\n"path.link" = "{secret}"\n"path.token" = "{token}"\n'
    )
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{origin}/openapi.json",
        f"--include-path-regex=/{kind}/",
        # The live stream never ends.
        "--exclude-path-regex=/live$",
        f"--checks={','.join(CHECKS)}",
        "--phases=fuzzing",
        f"--max-examples={examples}",
        "--seed=1",
        "--suppress-health-check=all",
        "--warnings=off",
    ]
    subprocess.run(command, cwd=folder, check=True)


main(*sys.argv[1:])
