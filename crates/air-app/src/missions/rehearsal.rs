//! Ten minutes for one person, which show what a server really does. It holds no plan.

use std::f64::consts::{PI, TAU};

use adjutant_air::{
    Kind, Seat, Side, Unit,
    map::{KNOT, NM},
    mission::{Piece, Slot},
    plan::{Flight, Formation, Load, Start, TimeOfDay, Waypoint},
    weather::{Sky, Weather, Wind},
};
use adjutant_dcs::{miz::Briefing, units::CATALOGUE};
use adjutant_host::{Host, Result};

use super::{MissionFile, Stage, base};
use crate::{War, setup, stamp::Stamp};

const SECONDS: u32 = 600;
const SECONDS_TO_TARGET: f64 = 200.0;
const PASSWORD: &str = "1944";
/// Comes with DCS, so anyone can rehearse. Its slot is the only one without a password.
const FREE_AIRCRAFT: &str = "TF-51D";
pub const FREE_SLOT: Unit = Unit { side: Side::Allies, kind: Kind::Fighter, number: 1 };
/// The script blows this up, to see whether that is reported.
pub const DEMOLISHED: Unit = Unit { side: Side::Allies, kind: Kind::Building, number: 1 };

pub fn write(host: &Host, war: &War) -> Result<MissionFile> {
    let (setup, view, base) = (&*war.setup, war.view(Seat::Referee), base::load(host, war)?);
    let mut stage = Stage::new(setup, Stamp::rehearsal(war), base.as_ref(), SECONDS)?;
    stage.set_scene(
        view.week,
        TimeOfDay::new(12, 0),
        Weather {
            sky: Sky::Clear,
            cloud_density: 0,
            wind: Wind::Calm,
            wind_speed: 0,
            wind_from: 0,
        },
    );
    stage.manifest.set("demolish", DEMOLISHED.to_string());

    let mut aim = setup.home(Side::Axis).at;
    for (side, camp) in view.camps.iter().filter_map(|(side, camp)| Some((side, (*camp)?))) {
        // A group that has no building yet is still a secret.
        let known = |kind| {
            camp.forces.sites(kind).filter(|&(number, site)| {
                number == 1 || site.state != adjutant_air::forces::SiteState::Empty
            })
        };
        for kind in [Kind::Hangar, Kind::Building] {
            known(kind).for_each(|(number, site)| {
                stage.add_structure(Piece { unit: Unit::new(side, kind, number), at: site.at });
            });
        }
        aim = camp.forces.groups[0].centre;
    }
    for number in 1..=4 {
        stage.add_guns(&[Piece {
            unit: Unit::new(Side::Axis, Kind::Flak, number),
            at: aim.step(TAU * f64::from(number) / 4.0, 900.0),
        }]);
    }

    let (bearing, speed_kt) = (aim.bearing(setup.home(Side::Allies).at), 200);
    let waypoint = |bearing, metres, altitude_ft| Waypoint {
        at: aim.step(bearing, metres),
        altitude_ft,
        speed_kt,
    };
    let run = SECONDS_TO_TARGET * f64::from(speed_kt) * KNOT;
    let types = Side::BOTH
        .into_iter()
        .flat_map(|side| &setup.home(side).fighters)
        .map(|aircraft| aircraft.id.as_str());
    for (index, id) in [FREE_AIRCRAFT].into_iter().chain(types).enumerate() {
        let aircraft =
            setup::aircraft(CATALOGUE.aircraft(id).expect("the set-up has only known types"));
        let flight = Flight {
            start: Start::Air(waypoint(bearing, run + NM, 11_000)),
            waypoints: vec![waypoint(bearing, 0.0, 11_000)],
            load: Load::Guns,
            size: 1,
            ..Flight::usual(&aircraft)
        };
        let unit = Unit { number: FREE_SLOT.number + index as u32, ..FREE_SLOT };
        let slot = Slot {
            unit,
            flight: &flight,
            aircraft: &aircraft,
            position: [index + 1, 1],
            pilot: "",
            stand: None,
        };
        stage.add_slot(&slot, (unit != FREE_SLOT).then(|| PASSWORD.to_owned()));
    }
    let formation = Formation {
        size: 4,
        inbound: vec![waypoint(bearing, run, 10_000)],
        target: waypoint(bearing, 0.0, 10_000),
        outbound: vec![waypoint(bearing + PI, run, 10_000)],
    };
    stage.add_raid(
        &formation,
        &[1, 2, 3, 4].map(|number| Unit::new(Side::Allies, Kind::Bomber, number)),
        0,
    );

    let task = format!(
        "Join the server from another computer, as your pilots will, and take any blue slot: the \
         password is {PASSWORD}. Follow the messages. Afterwards give the server's dcs.log to \
         Adjutant."
    );
    let situation = format!(
        "A rehearsal of ten minutes. Nothing that happens here counts.\n{}",
        stage.modules_needed()
    );
    stage.miz.set_briefing(Briefing {
        title: "Adjutant rehearsal".to_owned(),
        situation,
        blue_task: task,
        red_task: String::new(),
    });
    Ok(stage.into_file(include_str!("../../lua/rehearsal.lua")))
}
