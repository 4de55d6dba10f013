//! Finds free ground for buildings, guns and convoys.

use std::f64::consts::TAU;

use adjutant_engine::{Faults, Rng};

use crate::{
    Kind, Setup, Side,
    forces::Group,
    layout::{Compound, Layout},
    map::{Area, Footprint, Ground, NM, Point},
    plan::{Plan, Post, Route},
    rules::Ruleset,
    view::Command,
};

/// How many random spots are tried before an area counts as full.
const TRIES: u32 = 2000;
/// A proposed group keeps this many metres from airfields and other groups.
const GROUP_CLEARANCE: f64 = 3000.0;

/// Hangars beside the stands, and the resource groups out in the country.
pub fn layout(setup: &Setup, side: Side, rng: &mut Rng) -> Layout {
    // `Setup::new` has made sure that scouting with seed 0 succeeds.
    scout(setup, side, rng)
        .or_else(|_| scout(setup, side, &mut Rng::with_seed(0)))
        .expect("the set-up was scouted")
}

/// Proposes a layout with room for the most guns and a convoy, or says what is lacking.
pub(crate) fn scout(setup: &Setup, side: Side, rng: &mut Rng) -> Result<Layout, &'static str> {
    let (rules, home) = (&setup.rules, setup.home(side));
    let mut ground = Ground::bare(setup, side);
    let apron = rng.choice(&home.stands).map_or(home.at, |stand| stand.at);
    let hangars = (0..rules.start[side].hangars)
        .map(|_| claim(&mut ground, apron, Area::Airfield, Footprint::Hangar, rng));
    let hangars = hangars.collect::<Option<_>>().ok_or("has no room for the hangars")?;
    let mut groups: Vec<Compound> = Vec::new();
    for _ in 0..Layout::group_count(rules, side) {
        let centres: Vec<_> = groups.iter().map(|group| group.centre).collect();
        groups.push(
            find_compound(setup, side, &mut ground, &centres, rng)
                .ok_or("has no room for the resource groups")?,
        );
    }
    let anchors = [home.at, groups[0].centre];
    for (footprint, most) in gun_limits(rules) {
        let mut posts =
            (0..most * Area::ALL.len() as u32).map(|number| (number, None)).collect::<Vec<_>>();
        place(&mut ground, &mut posts, footprint, most, &anchors, rng);
        if posts.iter().any(|(_, at)| at.is_none()) {
            return Err("has no room for the guns");
        }
    }
    find_route(setup, &mut ground, &anchors, rng).ok_or("has no room for a convoy")?;
    Ok(Layout { hangars, groups })
}

/// A place for the commander's next resource group, if there is one.
pub fn compound(command: &Command, rng: &mut Rng) -> Option<Compound> {
    let forces = &command.camp.forces;
    let centres: Vec<_> = forces.groups.iter().map(|group| group.centre).collect();
    find_compound(
        command.setup,
        command.side,
        &mut Ground::built(command.setup, command.side, forces),
        &centres,
        rng,
    )
}

fn find_compound(
    setup: &Setup,
    side: Side,
    ground: &mut Ground,
    centres: &[Point],
    rng: &mut Rng,
) -> Option<Compound> {
    let (rules, home) = (&setup.rules, setup.home(side));
    let nearest = (rules.ground.airfield_nm + rules.ground.resources_nm) * NM;
    let farthest = (rules.ground.territory_nm - rules.ground.group_across_nm) * NM;
    (0..TRIES).find_map(|tried| {
        // Near the field at first, where fighters can cover it, and then farther out.
        let share = (0.4 + f64::from(tried) / 100.0).min(1.0) * rng.f64();
        let centre = home.at.step(rng.f64() * TAU, nearest + share * (farthest - nearest));
        let mut neighbours =
            centres.iter().copied().chain(home.runways.iter().map(|runway| runway.through));
        if neighbours.any(|other| centre.is_within(GROUP_CLEARANCE, other))
            || !setup.is_inland(centre)
        {
            return None;
        }
        let (compound, mut trial) = (Compound::standard(rules, centre), ground.clone());
        Faults::none(|faults| compound.check(rules, &mut trial, faults)).then(|| {
            *ground = trial;
            compound
        })
    })
}

/// Keeps the posts and routes that are legal, and finds new ones for the rest.
pub(super) fn place_guns_and_convoys(command: &Command, plan: &mut Plan, rng: &mut Rng) {
    let forces = &command.camp.forces;
    let mut ground = Ground::built(command.setup, command.side, forces);
    let anchors = anchors(command);

    let numbers =
        [forces.available(Kind::Flak), forces.aaa.iter().map(|battery| battery.number).collect()];
    for ((posts, numbers), (footprint, most)) in
        [&mut plan.flak, &mut plan.aaa].into_iter().zip(numbers).zip(gun_limits(command.rules()))
    {
        let old_place =
            |number| posts.iter().find(|post| post.number == number).map(|post| post.at);
        let mut places: Vec<_> =
            numbers.into_iter().map(|number| (number, old_place(number))).collect();
        place(&mut ground, &mut places, footprint, most, &anchors, rng);
        *posts =
            places.into_iter().filter_map(|(number, at)| Some(Post { number, at: at? })).collect();
    }

    let mut old_routes = std::mem::take(&mut plan.convoys).into_iter();
    for _ in 0..plan.convoys_needed(command) {
        let kept = old_routes.next().filter(|route| try_route(command.setup, &mut ground, route));
        plan.convoys.extend(kept.or_else(|| find_route(command.setup, &mut ground, &anchors, rng)));
    }
}

/// Gives the plan as many convoy routes as it needs, and leaves those that it has alone.
pub(super) fn align_convoys(command: &Command, plan: &mut Plan, rng: &mut Rng) {
    let needed = plan.convoys_needed(command);
    plan.convoys.truncate(needed);
    if plan.convoys.len() < needed {
        let (mut ground, anchors) =
            (Ground::built(command.setup, command.side, &command.camp.forces), anchors(command));
        plan.convoys.extend(
            (plan.convoys.len()..needed)
                .filter_map(|_| find_route(command.setup, &mut ground, &anchors, rng)),
        );
    }
}

/// What is worth guarding: the airfield, then the two richest groups.
fn anchors(command: &Command) -> Vec<Point> {
    let standing = |group: &Group| group.sites.iter().filter(|site| site.stands()).count();
    let mut groups: Vec<_> =
        command.camp.forces.groups.iter().map(|group| (standing(group), group.centre)).collect();
    groups.sort_by(|a, b| b.cmp(a));
    [command.home().at]
        .into_iter()
        .chain(groups.iter().take(2).map(|&(_, centre)| centre))
        .collect()
}

fn gun_limits(rules: &Ruleset) -> [(Footprint, u32); 2] {
    [
        (Footprint::Flak, rules.limits.flak_in_area),
        (Footprint::AaaGroup, rules.limits.aaa_groups_in_area),
    ]
}

/// Gives each gun a legal place, its own if it can. `anchors` are the airfield, then groups.
fn place(
    ground: &mut Ground,
    guns: &mut [(u32, Option<Point>)],
    footprint: Footprint,
    most: u32,
    anchors: &[Point],
    rng: &mut Rng,
) {
    let mut in_area = [0; Area::ALL.len()];
    for (_, place) in guns.iter_mut() {
        *place = place.filter(|&at| {
            let area = ground.area(at).filter(|&area| {
                in_area[area as usize] < most && ground.obstacle(at, footprint).is_none()
            });
            area.inspect(|&area| {
                in_area[area as usize] += 1;
                ground.take(at, footprint);
            })
            .is_some()
        });
    }
    for (index, (_, place)) in guns.iter_mut().enumerate().filter(|(_, (_, place))| place.is_none())
    {
        // Two in three guard the resources, which is where bombers go.
        let areas = if index % 3 == 1 {
            [Area::Airfield, Area::Resources, Area::Terrain]
        } else {
            [Area::Resources, Area::Airfield, Area::Terrain]
        };
        *place = areas.into_iter().find_map(|area| {
            let anchor = if area == Area::Airfield {
                anchors[0]
            } else {
                anchors[1 + index % (anchors.len() - 1)]
            };
            let at = (in_area[area as usize] < most)
                .then(|| claim(ground, anchor, area, footprint, rng))??;
            in_area[area as usize] += 1;
            Some(at)
        });
    }
}

/// Takes a free spot in `area`, as near to `anchor` as a widening search finds one.
fn claim(
    ground: &mut Ground,
    anchor: Point,
    area: Area,
    footprint: Footprint,
    rng: &mut Rng,
) -> Option<Point> {
    let first_reach = match (footprint, area) {
        (Footprint::Hangar, _) => 250.0,
        (_, Area::Terrain) => 4000.0,
        _ => 1500.0,
    };
    let mut spots = (0..TRIES).map(|tried| {
        anchor.step(
            rng.f64() * TAU,
            (first_reach + 10.0 * f64::from(tried)) * (0.4 + 0.6 * rng.f64()),
        )
    });
    let at = spots
        .find(|&at| ground.area(at) == Some(area) && ground.obstacle(at, footprint).is_none())?;
    ground.take(at, footprint);
    Some(at)
}

fn find_route(
    setup: &Setup,
    ground: &mut Ground,
    anchors: &[Point],
    rng: &mut Rng,
) -> Option<Route> {
    let rules = &setup.rules.convoys;
    let mut routes = (0..TRIES).map(|_| {
        let end = anchors[rng.usize(1..anchors.len())].step(rng.f64() * TAU, 600.0);
        Route(vec![
            end.step(rng.f64() * TAU, f64::from(rules.minutes) * rules.metres_per_minute()),
            end,
        ])
    });
    routes.find(|route| try_route(setup, ground, route))
}

/// Puts a convoy on the ground if its route is legal.
fn try_route(setup: &Setup, ground: &mut Ground, route: &Route) -> bool {
    let mut trial = ground.clone();
    let is_legal = Faults::none(|faults| route.check(setup, &mut trial, faults));
    if is_legal {
        *ground = trial;
    }
    is_legal
}
