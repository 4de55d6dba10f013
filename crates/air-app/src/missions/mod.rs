//! A week's missions as `.miz` files.

mod aircraft;
pub mod base;
mod ground;
mod pictures;
pub mod rehearsal;
mod stage;

use adjutant_air::{BySide, Phase, Seat, Side, mission::Mission, view::View};
use adjutant_dcs::miz::{self, Archive};
use adjutant_host::{Error, Host, Result};
use serde::Serialize;

pub use stage::Stage;

use crate::{War, briefing::Briefing, stamp::Stamp};

/// The optional server hook that holds each DCS account to one life.
pub const HOOK: &str = include_str!("../../lua/hook.lua");
pub const HOOK_FILE_NAME: &str = "adjutant-one-life.lua";

/// The two missions' units have different ids, so that DCS's own events tell them apart.
const FIRST_UNIT_ID: BySide<u32> = BySide { allies: 0, axis: 2000 };

#[derive(Debug, Serialize)]
pub struct MissionFile {
    pub file_name: String,
    pub units: usize,
    pub required_modules: Vec<String>,
    #[serde(skip)]
    pub bytes: Vec<u8>,
}

/// Whether to draw briefing pictures and kneeboards, which take most of the time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pictures {
    With,
    Without,
}

/// The attackers whose missions can be flown now, or why there are none.
pub fn attackers(view: &View) -> Result<Vec<Side>> {
    if !matches!(view.phase, Phase::Missions | Phase::Results) {
        return Err(Error::Invalid(format!(
            "there are no missions to fly: week {} is in the {} phase",
            view.week, view.phase
        )));
    }
    Ok(Side::BOTH.into_iter().filter(|&attacker| view.missions[attacker].is_some()).collect())
}

/// The whole of the mission in which `attacker` attacks, from the referee's `view`.
pub fn find<'a>(war: &'a War, view: &View<'a>, attacker: Side) -> Result<Mission<'a>> {
    attackers(view)?;
    view.mission(&war.setup, attacker).ok_or_else(|| {
        Error::Invalid(format!("there is no {} attack this week", attacker.adjective()))
    })
}

/// Writes a mission. It holds both sides' plans, so only the staff may have it.
pub fn write(host: &Host, war: &War, attacker: Side, pictures: Pictures) -> Result<MissionFile> {
    let (view, base) = (war.view(Seat::Referee), base::load(host, war)?);
    let mission = find(war, &view, attacker)?;
    let mut stage = stage(war, &mission, base.as_ref())?;
    // Each side's texts and pictures are made from what its pilots know.
    let views = BySide::new(|side| war.view(Seat::Pilots(side)));
    let briefings = BySide::new(|side| Briefing::new(&war.setup, &views[side], attacker, side))
        .both()
        .expect("pilots are briefed while there are missions");
    stage.miz.set_briefing(miz::Briefing {
        title: briefings.allies.title(),
        situation: format!(
            "{}\n{}",
            briefings.allies.situation().join("\n"),
            stage.modules_needed()
        ),
        blue_task: briefings.allies.text(),
        red_task: briefings.axis.text(),
    });
    if pictures == Pictures::With {
        pictures::add(&mut stage.miz, &briefings);
    }
    Ok(stage.into_file(""))
}

/// Puts every unit of a mission in its place.
pub fn stage<'a>(
    war: &'a War,
    mission: &Mission<'a>,
    base: Option<&'a Archive>,
) -> Result<Stage<'a>> {
    let resumed = mission.operation.resumed.as_ref();
    let elapsed = resumed.map_or(0, |resumption| resumption.second);
    let seconds =
        (mission.setup.rules.campaign.mission_minutes * 60).saturating_sub(elapsed).max(60);
    let mut stage = Stage::new(&war.setup, Stamp::of(war, mission), base, seconds)?;
    stage.miz.skip_unit_ids(FIRST_UNIT_ID[mission.attacker]);
    stage.set_scene(
        mission.week,
        mission.operation.start_time.after(elapsed.into()),
        mission.weather,
    );
    stage.resume(resumed);
    for (_, own) in mission.sides.iter() {
        own.slots()
            .iter()
            .for_each(|slot| stage.add_slot(slot, own.password.map(|number| number.to_string())));
        stage.add_ground(own);
    }
    let late_seconds = mission.operation.shift.late_minutes * 60;
    mission
        .raids()
        .for_each(|(formation, bombers)| stage.add_raid(&formation, &bombers, late_seconds));
    Ok(stage)
}
