//! Positions that the organiser chose in the Mission Editor, which shows woods and rivers.

use adjutant_engine::Faults;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Kind, Setup, Side,
    camp::Camp,
    map::{NM, Point},
    mission::Piece,
    plan::Post,
    tally::MOST_ITEMS,
    view::View,
};

/// New places for hangars, building sites and guns. Units that a side lacks are passed over.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Survey(pub Vec<Piece>);

impl Survey {
    /// Moves a side's structures, and its guns in the newest plan and in later proposals.
    pub(crate) fn apply(&self, side: Side, camp: &mut Camp) {
        let places = |kind| {
            self.0.iter().filter(move |piece| (piece.unit.side, piece.unit.kind) == (side, kind))
        };
        for piece in places(Kind::Hangar).chain(places(Kind::Building)) {
            camp.forces
                .site_mut(piece.unit.kind, piece.unit.number)
                .into_iter()
                .for_each(|site| site.at = piece.at);
        }
        if places(Kind::Building).next().is_some() {
            camp.forces.groups.iter_mut().for_each(|group| {
                group.centre =
                    middle(group.sites.iter().map(|site| site.at)).unwrap_or(group.centre);
            });
        }
        let post = |kind, number, guns: &[u32]| {
            Some(Post {
                number,
                at: middle(
                    places(kind)
                        .filter(|piece| guns.contains(&piece.unit.number))
                        .map(|piece| piece.at),
                )?,
            })
        };
        camp.surveyed_flak = camp
            .forces
            .flak
            .iter()
            .filter_map(|&number| post(Kind::Flak, number, &[number]))
            .collect();
        camp.surveyed_aaa = camp
            .forces
            .aaa
            .iter()
            .filter_map(|battery| post(Kind::Aaa, battery.number, &battery.guns))
            .collect();
        let Some(plan) = &mut camp.plan else { return };
        for (posts, surveyed) in
            [(&mut plan.flak, &camp.surveyed_flak), (&mut plan.aaa, &camp.surveyed_aaa)]
        {
            posts.iter_mut().for_each(|post| {
                *post = *surveyed.iter().find(|new| new.number == post.number).unwrap_or(post);
            });
        }
    }

    /// The editor knows the ground better than the map's data does, so only distances are checked.
    pub(crate) fn check(&self, setup: &Setup, view: &View, faults: &mut Faults) {
        let limits = &setup.rules.ground;
        if self.0.len() > MOST_ITEMS {
            return faults.add("A7", format!("a survey may move {MOST_ITEMS} units"));
        }
        for &Piece { unit, at } in &self.0 {
            let (nm, most) = (
                setup.home(unit.side).at.distance(at) / NM,
                if unit.kind == Kind::Hangar { limits.airfield_nm } else { limits.territory_nm },
            );
            if nm > most {
                faults.add(
                    "A7",
                    format!(
                        "{unit} must stand within {most} NM of its airfield; it is {nm:.1} NM out"
                    ),
                );
            }
        }
        for (side, camp) in view.camps.iter() {
            let Some(mut camp) = camp.cloned() else {
                return faults.add("A10", "only the referee may hand in a survey");
            };
            self.apply(side, &mut camp);
            for (number, group) in (1..).zip(&camp.forces.groups) {
                if group
                    .sites
                    .iter()
                    .any(|site| !site.at.is_within(limits.group_across_nm * NM / 2.0, group.centre))
                {
                    faults.add(
                        "A7",
                        format!(
                            "{} resource group {number} must fit in a circle {} NM across",
                            side.adjective(),
                            limits.group_across_nm
                        ),
                    );
                }
            }
        }
    }
}

/// The middle of the smallest box around `points`.
fn middle(points: impl Iterator<Item = Point>) -> Option<Point> {
    let corners = points.map(|point| [point; 2]).reduce(|[low, high], [point, _]| {
        [
            Point::new(low.north.min(point.north), low.east.min(point.east)),
            Point::new(high.north.max(point.north), high.east.max(point.east)),
        ]
    });
    corners.map(|[low, high]| low.towards(high, 0.5))
}
