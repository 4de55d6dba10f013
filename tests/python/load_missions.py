"""Has pydcs, an independent reader, load missions of every theatre: load.py ADJUTANT"""

import json
import subprocess
import sys
import tempfile

import dcs


def adjutant(folder, *words):
    command = [sys.argv[1], *words, "--json", "--data", folder]
    return json.loads(subprocess.check_output(command))


def missions(folder, theatre):
    game = adjutant(folder, "new", "air", "--seed", "1", "--theatre", theatre)["id"]
    yield from adjutant(folder, "rehearsal", game, "--out", folder)["missions"]
    for _ in range(2):
        adjutant(folder, "auto", game, "--until", "missions")
        yield from adjutant(folder, "missions", game, "--out", folder)["missions"]
        adjutant(folder, "auto", game, "--until", "next-week")


def units(mission):
    return sum(
        len(group.units)
        for coalition in mission.coalition.values()
        for country in coalition.countries.values()
        for group in country.plane_group + country.vehicle_group + country.static_group
    )


for theatre in ["Normandy", "TheChannel", "Caucasus"]:
    with tempfile.TemporaryDirectory() as folder:
        files = list(missions(folder, theatre))
        assert len(files) == 5, files
        for file in files:
            mission = dcs.Mission()
            warnings = [status.message for status in mission.load_file(file["path"])]
            found = (warnings, mission.terrain.name, units(mission))
            assert found == ([], theatre, file["units"]), (file, found)
        print(f"pydcs loaded {len(files)} missions on {theatre}")
