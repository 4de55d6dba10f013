//! Joins a ruleset to what DCS's data says of its airfields and units.

use adjutant_air::{
    BySide, Setup, Side,
    map::{Aircraft, Bounds, FOOT, Home, KNOT, NM, Point, Runway, Stand, Theatre},
    rules::{AirfieldName, Equipment, Ruleset},
    words::list,
};
use adjutant_dcs::{
    theatre as dcs,
    units::{self, CATALOGUE, Role},
};
use adjutant_engine::{Fault, Faults, Refusal, content::Source};
use adjutant_host::{Error, Result};

/// Real rulesets have about 10 KB.
const LARGEST_RULESET: usize = 256 << 10;

/// The set-up that a ruleset describes, on `theatre` if one is named.
pub fn read(source: Source, theatre: Option<&str>) -> Result<Setup> {
    if source.text.len() > LARGEST_RULESET {
        return Err(Error::TooLarge(format!(
            "{}: a ruleset may have {} KB",
            source.name,
            LARGEST_RULESET >> 10
        )));
    }
    let mut rules: Ruleset = source.parse().map_err(Error::invalid)?;
    let known = |name: &str| {
        rules
            .theatres
            .keys()
            .find(|known| known.eq_ignore_ascii_case(&name.replace(' ', "")))
            .cloned()
    };
    rules.theatre = match theatre {
        Some(name) => known(name).ok_or_else(|| {
            Error::Invalid(format!(
                "there is no theatre {name:?}; {} has {}",
                source.name,
                list(rules.theatres.keys())
            ))
        })?,
        None => known(&rules.theatre).unwrap_or(rules.theatre),
    };
    resolve(rules).map_err(|refusal| Error::invalid(source.blame(&refusal)))
}

/// The set-up of `rules`, or all its faults with their paths in the ruleset.
pub fn resolve(rules: Ruleset) -> Result<Setup, Refusal> {
    Faults::collect(|faults| rules.check(faults))?;
    let table = format!("theatres.{}", rules.theatre);
    let in_table = |Refusal { faults }| {
        let moved = faults.into_iter().map(|fault| Fault {
            part: format!("{table}.{}", fault.part).trim_end_matches('.').to_owned(),
            ..fault
        });
        Refusal { faults: moved.collect() }
    };
    let theatre = theatre(&rules).map_err(in_table)?;
    Setup::new(rules, theatre).map_err(in_table)
}

/// DCS's data for a campaign's map.
pub fn dcs_theatre(setup: &Setup) -> &'static dcs::Theatre {
    dcs::Theatre::named(&setup.theatre.name).expect("the set-up was made from this theatre")
}

fn theatre(rules: &Ruleset) -> Result<Theatre, Refusal> {
    let mut theatre = None;
    Faults::collect(|faults| {
        let Some(map) = dcs::Theatre::named(&rules.theatre) else {
            return faults
                .add("A1", format!("Adjutant has the maps {}", list(dcs::Theatre::names())));
        };
        let mut homes = BySide::default();
        for (field, side) in [("allies", Side::Allies), ("axis", Side::Axis)] {
            faults.within(field, |faults| {
                homes[side] = home(map, rules, rules.theatre_rules().equipment(side), faults);
            });
        }
        let rings: Vec<Vec<Point>> =
            map.coast.iter().map(|ring| ring.iter().copied().map(Point::from).collect()).collect();
        let bounds = Bounds { south_west: map.bounds[0].into(), north_east: map.bounds[1].into() };
        theatre = homes.both().map(|homes| Theatre {
            name: map.name.clone(),
            bounds,
            land: rings.into(),
            homes,
        });
    })?;
    Ok(theatre.expect("a theatre that could not be made has a fault"))
}

/// The airfield that a ruleset names.
pub fn airfield<'a>(map: &'a dcs::Theatre, name: &AirfieldName) -> Option<&'a dcs::Airfield> {
    match name {
        AirfieldName::Id(id) => map.airfield(*id),
        AirfieldName::Name(name) => map.airfield_named(name),
    }
}

fn home(
    map: &dcs::Theatre,
    rules: &Ruleset,
    equipment: &Equipment,
    faults: &mut Faults,
) -> Option<Home> {
    let check = |faults: &mut Faults, role, id: &String| {
        if !CATALOGUE.has(role, id) {
            faults.add(
                "A1",
                format!(
                    "{id:?} is not one of {}",
                    list(CATALOGUE.ids(role).iter().map(|id| format!("{id:?}")))
                ),
            );
        }
    };
    let Equipment { bomber, flak, aaa, truck, building, hangar, .. } = equipment;
    let types = [
        ("bomber", Role::Bomber, bomber),
        ("flak", Role::Flak, flak),
        ("aaa", Role::Aaa, aaa),
        ("truck", Role::Truck, truck),
        ("building", Role::Building, building),
        ("hangar", Role::Hangar, hangar),
    ];
    for (field, role, id) in types {
        faults.within(field, |faults| check(faults, role, id));
    }
    faults.each("fighters", &equipment.fighters, |faults, id| check(faults, Role::Fighter, id));
    let mut fighters: Vec<&units::Aircraft> = Vec::new();
    for fighter in equipment.fighters.iter().filter_map(|id| CATALOGUE.aircraft(id)) {
        if fighters.iter().all(|other| other.id != fighter.id) {
            fighters.push(fighter);
        }
    }
    let Some(field) = airfield(map, &equipment.airfield) else {
        let known =
            list(map.airfields.iter().map(|field| format!("{} ({})", field.name, field.id)));
        faults.within("airfield", |faults| {
            faults.add("A1", format!("{} has no such airfield; it has {known}", map.name));
        });
        return None;
    };
    let at = Point::from(field.at);
    // A convoy may start far outside the territory, but no runway matters beyond this.
    let nearby = map
        .airfields
        .iter()
        .filter(|other| at.is_within(rules.ground.territory_nm * NM + 20_000.0, other.at.into()));
    let runways = nearby.flat_map(|other| {
        other.runways.iter().map(|&degrees| Runway {
            through: other.at.into(),
            heading: f64::from(degrees).to_radians(),
        })
    });
    let stands = field.stands_for(&fighters).into_iter().map(|stand| Stand {
        index: stand.index,
        label: stand.label.clone(),
        at: stand.at().into(),
    });
    Some(Home {
        airfield: field.id,
        name: field.name.clone(),
        at,
        runways: runways.collect(),
        stands: stands.collect(),
        fighters: fighters.into_iter().map(aircraft).collect(),
        bomber: aircraft(CATALOGUE.aircraft(bomber)?),
    })
}

pub(crate) fn aircraft(facts: &units::Aircraft) -> Aircraft {
    Aircraft {
        id: facts.id.clone(),
        name: facts.name.clone(),
        top_speed_kt: (facts.top_speed / KNOT) as u32,
        ceiling_ft: (facts.ceiling / FOOT) as u32,
        usual_fuel_percent: facts.usual_fuel_percent,
        usual_frequency: facts.frequency.into(),
        bands: facts.bands.iter().map(|band| band.map(Into::into)).collect(),
        carries_bombs: !facts.bombs.is_empty(),
        carries_rockets: !facts.rockets.is_empty(),
    }
}
