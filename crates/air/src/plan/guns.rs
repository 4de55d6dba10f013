//! A7: where flak and AAA stand this week.

use adjutant_engine::Faults;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Plan;
use crate::{
    forces::Forces,
    map::{Area, Footprint, Ground, Point},
    view::Command,
    words::list,
};

/// The place of one flak unit or AAA group.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Post {
    pub number: u32,
    pub at: Point,
}

impl Plan {
    /// Forgets the posts of guns that `forces` no longer have.
    pub(crate) fn drop_lost_guns(&mut self, forces: &Forces) {
        self.flak.retain(|post| forces.flak.contains(&post.number));
        self.aaa.retain(|post| forces.aaa.iter().any(|battery| battery.number == post.number));
    }
}

pub(super) fn check(plan: &Plan, command: &Command, ground: &mut Ground, faults: &mut Faults) {
    let (forces, rules) = (&command.camp.forces, command.rules());
    let batteries: Vec<_> = forces.aaa.iter().map(|battery| battery.number).collect();
    let kinds = [
        (
            "flak",
            "flak units",
            &plan.flak,
            &forces.flak,
            Footprint::Flak,
            rules.limits.flak_in_area,
        ),
        (
            "aaa",
            "AAA groups",
            &plan.aaa,
            &batteries,
            Footprint::AaaGroup,
            rules.limits.aaa_groups_in_area,
        ),
    ];
    for (field, noun, posts, numbers, footprint, most) in kinds {
        if posts.len() != numbers.len()
            || !numbers.iter().all(|&number| posts.iter().any(|post| post.number == number))
        {
            faults.within(field, |faults| {
                faults.add(
                    "A7",
                    format!(
                        "each of your {noun} needs one post; their numbers are {}",
                        list(numbers)
                    ),
                );
            });
        }
        let mut in_area = [0; Area::ALL.len()];
        faults.each(field, posts.iter().take(numbers.len()), |faults, post| {
            match ground.area(post.at) {
                Some(area) => in_area[area as usize] += 1,
                None => {
                    let (most, nm) = (rules.ground.territory_nm, ground.nm_from_field(post.at));
                    faults.add(
                        "A7",
                        format!(
                            "guns must stand within {most} NM of your airfield; these are {nm:.1} \
                             NM out"
                        ),
                    );
                }
            }
            ground.place(post.at, footprint, faults);
        });
        for (area, count) in Area::ALL.into_iter().zip(in_area).filter(|&(_, count)| count > most) {
            faults.within(field, |faults| {
                faults.add(
                    "A7",
                    format!("at most {most} {noun} stand in an area; the {area} area has {count}"),
                );
            });
        }
    }
}
