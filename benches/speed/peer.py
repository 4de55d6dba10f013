"""Prints the median seconds that pydcs takes in-process: peer.py write|load FILE"""

import statistics
import sys
import timeit

import dcs


def write(path: str) -> None:
    """A mission of the campaign's size: 16 slots, 12 bombers and 110 ground objects."""
    mission = dcs.Mission(dcs.terrain.Normandy())
    for name, field, fighter in [
        ("USA", "Lympne", dcs.planes.P_51D_30_NA),
        ("Russia", "Abbeville Drucat", dcs.planes.Bf_109K_4),
    ]:
        country, home = mission.country(name), mission.terrain.airports[field]
        places = [home.position.point_from_heading(6 * n, 2000) for n in range(55)]
        for n in range(2):
            flight = mission.flight_group_from_airport(
                country, f"{name} flight {n}", fighter, home, group_size=4
            )
            flight.set_client()
            for place in places[:3]:
                flight.add_waypoint(place, 3000)
        for n, place in enumerate(places[:20]):
            gun = dcs.vehicles.AirDefence.Flak18
            mission.vehicle_group(country, f"{name} gun {n}", gun, place)
        for n, place in enumerate(places[20:]):
            building = dcs.statics.Fortification.Workshop_A
            mission.static_group(country, f"{name} building {n}", building, place)
    for n in range(3):
        bombers = mission.flight_group_inflight(
            country, f"bombers {n}", dcs.planes.B_17G, places[0], 5000, group_size=4
        )
        for place in places[:3]:
            bombers.add_waypoint(place, 5000)
    mission.save(path)


def load(path: str) -> None:
    dcs.Mission().load_file(path)


work, runs = {"write": (write, 15), "load": (load, 3)}[sys.argv[1]]
seconds = timeit.repeat(lambda: work(sys.argv[2]), number=1, repeat=runs)
print(statistics.median(seconds))
