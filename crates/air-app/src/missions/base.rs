//! The organiser's own mission as a base: its scenery, triggers and scripts are kept, and objects
//! that are named like the campaign's units say where those stand.

use std::io::Cursor;

use adjutant_air::{Action, Kind, Seat, Side, Unit, mission::Piece, survey::Survey, words::count};
use adjutant_dcs::miz::{Archive, Mission};
use adjutant_host::{Error, Host, Result};

use super::stage::SCRIPT_NAME;
use crate::{
    War,
    stamp::{PREFIX, Stamp},
};

const ATTACHMENT: &str = "base.miz";
/// The most bytes of a base. Every pilot downloads it on joining.
pub const LARGEST: u64 = 64 << 20;

pub fn load(host: &Host, war: &War) -> Result<Option<Archive>> {
    let file = host.attachment(war, ATTACHMENT)?.filter(|file| !file.is_empty());
    file.map(|file| Archive::read(Cursor::new(file)).map_err(Error::invalid)).transpose()
}

pub fn exists(host: &Host, war: &War) -> Result<bool> {
    Ok(host.attachment(war, &format!("has {ATTACHMENT}"))?.is_some_and(|flag| flag == b"1"))
}

/// The base without anything of the campaign's, in case it is a generated mission saved again.
pub(super) fn cleared(base: &Archive) -> Result<Mission<'_>> {
    let mut mission = base.mission().map_err(Error::invalid)?;
    mission.remove_units(|name| name.parse::<Unit>().is_ok());
    mission.remove_own(PREFIX);
    mission.forget_unused_modules();
    Ok(mission)
}

/// Makes `file` the campaign's base, or removes the base if it is empty. Says what was done.
pub fn set(host: &Host, war: War, file: &[u8]) -> Result<String> {
    if file.len() as u64 > LARGEST {
        return Err(Error::TooLarge(format!("a base mission may have {} MB", LARGEST >> 20)));
    }
    let survey = if file.is_empty() {
        Survey::default()
    } else {
        survey(&war, &Archive::read(Cursor::new(file)).map_err(Error::invalid)?)?
    };
    host.update(war, |war| {
        if !survey.0.is_empty() {
            war.act(Seat::Referee, Action::Survey(survey.clone()))?;
        }
        war.attach(ATTACHMENT, file);
        // Pages ask only whether there is a base, and should not read megabytes to learn it.
        war.attach(&format!("has {ATTACHMENT}"), if file.is_empty() { b"0" } else { b"1" });
        Ok(())
    })?;
    Ok(match file {
        [] => "Missions are now built on an empty map.".to_owned(),
        _ => format!(
            "Missions are now built on this one. It gave the positions of {}.",
            count(survey.0.len(), "unit")
        ),
    })
}

fn survey(war: &War, base: &Archive) -> Result<Survey> {
    let mission = base.mission().map_err(Error::invalid)?;
    if mission.theatre() != war.setup.theatre.name {
        return Err(Error::Invalid(format!(
            "this mission is on {}, and the campaign on {}",
            mission.theatre(),
            war.setup.theatre.name
        )));
    }
    // The guns of an earlier week's mission stood where a commander no longer wants them.
    let view = war.view(Seat::Referee);
    let mut stamps = Side::BOTH
        .into_iter()
        .filter_map(|attacker| view.mission(&war.setup, attacker))
        .map(|current| Stamp::of(war, &current).to_string());
    let has_guns = mission
        .resource(SCRIPT_NAME)
        .is_none_or(|script| stamps.any(|stamp| String::from_utf8_lossy(script).contains(&stamp)));
    let pieces = mission
        .units()
        .filter_map(|placed| Some(Piece { unit: placed.name.parse().ok()?, at: placed.at.into() }));
    Ok(Survey(
        pieces
            .filter(|piece| {
                piece.unit.kind.is_structure()
                    || has_guns && matches!(piece.unit.kind, Kind::Flak | Kind::Aaa)
            })
            .collect(),
    ))
}
