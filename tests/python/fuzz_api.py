"""Has schemathesis call every path of the API, as each kind of game's most able seats."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

SEATS = [
    ("air", "referee"),
    ("air", "allies"),
    ("hill", "grey"),
    ("companion", "table"),
]


def main(program, examples):
    with tempfile.TemporaryDirectory() as data:
        adjutant = [str(Path(program).resolve()), "--json", "--data", data]
        serve = [*adjutant, "serve", "--listen", "127.0.0.1:0"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
            try:
                origin, token = json.loads(server.stdout.readline())["admin"].split(
                    "/admin/"
                )
                for kind, seat in SEATS:
                    game = json.loads(
                        subprocess.check_output([*adjutant, "new", kind, "--seed", "1"])
                    )
                    if kind != "companion":
                        subprocess.check_output(
                            [
                                *adjutant,
                                "auto",
                                game["id"],
                                "--until",
                                "missions" if seat == "referee" else "next-week",
                            ]
                        )
                    link = game["links"][seat].rsplit("/", 1)[1]
                    Path(data, "schemathesis.toml").write_text(
                        f'[parameters]\n"path.link" = "{link}"\n"path.token" = "{token}"\n'
                    )
                    fuzz(origin, kind, examples, data)
            finally:
                server.kill()


def fuzz(origin, kind, examples, folder):
    options = {
        "--include-path-regex": f"/{kind}/",
        # The live stream never ends.
        "--exclude-path-regex": "/live$",
        "--checks": "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance",
        "--phases": "fuzzing",
        "--max-examples": examples,
        "--seed": "1",
        "--suppress-health-check": "all",
    }
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{origin}/openapi.json",
    ]
    subprocess.run(
        command + [word for pair in options.items() for word in pair],
        cwd=folder,
        check=True,
    )


main(*sys.argv[1:])
