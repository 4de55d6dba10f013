//! The planner and the mission writer on the real maps.

use adjutant_air::{Campaign, Side, rules::AirfieldName};
use adjutant_air_app::setup;
use adjutant_dcs::{
    theatre::Theatre,
    units::{CATALOGUE, Role},
};
use adjutant_engine::{Skill, simulate};

use crate::{
    files::{BUSY, faults, groups, tables},
    harness::*,
};

#[test]
fn bots_finish_campaigns_on_every_map() {
    for name in Theatre::names() {
        let setup = setup::resolve(adjutant_air::rules::Ruleset {
            theatre: name.into(),
            ..built_in_rules()
        })
        .unwrap();
        for skill in [Skill::Plain, Skill::Random] {
            let weeks =
                simulate::<Campaign, _>(&setup, 0..15, skill, |finished| finished.state.week)
                    .unwrap();
            assert!(weeks.iter().sum::<u32>() > 100, "{name}");
        }
    }
}

#[test]
fn every_default_map_gives_sound_missions_with_twelve_bombers() {
    let maps: [fn(&mut adjutant_air::rules::Ruleset); 2] =
        [|rules| rules.theatre = "TheChannel".into(), |rules| rules.theatre = "Caucasus".into()];
    for (rules, modules) in maps.into_iter().zip([1, 0]) {
        for (seed, attacker) in (1..4).flat_map(|seed| Side::BOTH.map(|attacker| (seed, attacker)))
        {
            let file = Night::new(Orders { seed, rules, plan: BUSY.plan, ..USUAL }).file(attacker);
            assert_eq!(
                (
                    faults(&file.bytes),
                    file.required_modules.len(),
                    groups(&tables(&file.bytes), "plane").len()
                ),
                (vec![], modules, 16 + 3)
            );
        }
    }
}

#[test]
fn every_fighter_type_gets_its_radio_and_its_weapons() {
    let night = Night::new(Orders {
        rules: |rules| {
            (rules.theatre, rules.fighters.max_pilots, rules.fighters.spares_percent) =
                ("Caucasus".into(), 32, 0);
            let (theatre, types) =
                (rules.theatres.get_mut("Caucasus").unwrap(), CATALOGUE.ids(Role::Fighter));
            (theatre.allies.fighters, theatre.axis.fighters) = (
                types[..8].iter().map(|&id| id.into()).collect(),
                types[8..].iter().map(|&id| id.into()).collect(),
            );
        },
        plan: |_, plan| {
            let armed = plan.attack.flights.iter_mut().filter(|flight| flight.aircraft != "TF-51D");
            armed.for_each(|flight| flight.load = adjutant_air::plan::Load::Bombs);
        },
        ..USUAL
    });
    for attacker in Side::BOTH {
        let file = night.file(attacker);
        let types: std::collections::BTreeSet<_> = groups(&tables(&file.bytes), "plane")
            .iter()
            .map(|group| group["units"]["1"]["type"].to_string())
            .collect();
        assert_eq!((faults(&file.bytes), types.len()), (vec![], 16 + 1));
    }
}

#[test]
fn every_airfield_gives_a_playable_campaign_or_a_clear_refusal() {
    let mut playable = 0;
    for theatre in Theatre::names().map(|name| Theatre::named(name).unwrap()) {
        for field in &theatre.airfields {
            let mut rules =
                adjutant_air::rules::Ruleset { theatre: theatre.name.clone(), ..built_in_rules() };
            let distance = |other: &&adjutant_dcs::theatre::Airfield| {
                (other.at[0] - field.at[0]).hypot(other.at[1] - field.at[1]) as u32
            };
            let enemy = theatre
                .airfields
                .iter()
                .filter(|other| other.stands.len() >= 24 && distance(other) > 62_000)
                .min_by_key(distance)
                .unwrap();
            let homes = rules.theatres.get_mut(&theatre.name).unwrap();
            (homes.allies.airfield, homes.axis.airfield, rules.campaign.last_week) =
                (AirfieldName::Id(field.id), AirfieldName::Id(enemy.id), 6);
            match setup::resolve(rules) {
                Err(refusal) => assert!(
                    refusal.to_string().contains("stands; ")
                        || refusal.to_string().contains("has no room"),
                    "{}: {refusal}",
                    field.name
                ),
                Ok(setup) => {
                    let stands = &setup.home(Allies).stands;
                    assert!(
                        stands.len() >= 12
                            && stands.iter().all(|one| stands
                                .iter()
                                .filter(|other| one.at.distance(other.at) <= 11.25)
                                .count()
                                == 1)
                    );
                    simulate::<Campaign, _>(&setup, 0..2, Skill::Random, drop)
                        .unwrap_or_else(|stuck| panic!("{}: {stuck}", field.name));
                    playable += 1;
                }
            }
        }
    }
    assert!(playable > 90, "{playable}");
}

#[test]
fn a_set_up_that_cannot_work_names_its_line() {
    for (old, new, why) in [
        (
            "\"Lympne\"",
            "\"Maupertus\"",
            "`theatres.Normandy.allies.airfield`: 8 pilots and 4 spares need 12 stands; Maupertus \
             has",
        ),
        (
            "\"Lympne\"",
            "\"Narnia\"",
            "`theatres.Normandy.allies.airfield`: Normandy has no such airfield",
        ),
        (
            "\"Abbeville Drucat\"",
            "\"Detling\"",
            "`theatres.Normandy.axis.airfield`: the home airfields must be 61 km apart; these are",
        ),
        (
            "\"FW-190A8\"",
            "\"B-17G\"",
            "`theatres.Normandy.axis.fighters[1]`: \"B-17G\" is not one of",
        ),
    ] {
        let text = adjutant_air::rules::BUILT_IN.replacen(old, new, 1);
        let line = text[..text
            .find(&format!("{new}\n"))
            .filter(|_| !new.contains("B-17"))
            .or(text.find(&format!("{new}]")))
            .unwrap()]
            .lines()
            .count();
        let error =
            setup::read(adjutant_engine::content::Source { name: "mine.toml", text: &text }, None)
                .unwrap_err()
                .to_string();
        assert!(error.starts_with(&format!("mine.toml, line {line}, {why}")), "{error}");
    }
}
