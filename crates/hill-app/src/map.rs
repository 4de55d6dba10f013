//! The map of Europe.

use adjutant_hill::{
    AreaId, Choice, Pack, Position,
    pack::{Area, Bloc},
    position::{Control, Ground, Kind, Post},
};
use maud::{Markup, html};

/// Degrees of longitude and latitude at the top left, and the picture's units in a degree of each.
const CORNER: [f32; 2] = [-10.0, 66.0];
const SCALE: [f32; 2] = [17.0, 25.0];

pub fn draw(pack: &Pack, now: &Position, choices: &[Choice]) -> Markup {
    let areas = || pack.area_ids().map(|id| (id, &pack.areas[id], &now.areas[id]));
    let is_offered = |id| choices.iter().any(|&choice| place_of(choice) == Some(id));
    html! {
        svg.europe viewBox="0 0 1040 930" role="img" aria-label="The map of Europe" {
            defs { pattern #disputed width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(45)" { rect.axis width="8" height="8" {} rect.stripe width="4" height="8" {} } }
            @for (_, area, ground) in areas() { path class={ "area " (class(ground.control)) } d=(outline(area)) { title { (describe(area, ground)) } } }
            @for (id, area, _) in areas() {
                @for line in area.lines.iter().filter(|line| line.id.0 > id.0) {
                    @let ([x1, y1], [x2, y2]) = (project(area.at), project(pack.areas[line.id].at));
                    line.sea x1=(x1) y1=(y1) x2=(x2) y2=(y2) {}
                }
            }
            @for (_, area, _) in areas().filter(|&(id, ..)| is_offered(id)) { path.offered d=(outline(area)) {} }
            @for (id, area, ground) in areas() { (counters(pack, now, id, area, ground)) }
        }
    }
}

fn place_of(choice: Choice) -> Option<AreaId> {
    match choice {
        Choice::Recruit(area)
        | Choice::Lift(area, _)
        | Choice::Deploy(_, area)
        | Choice::Entrain(area, _)
        | Choice::Area(area) => Some(area),
        Choice::March { from: area, .. } | Choice::Attack { area, .. } => Some(area),
        _ => None,
    }
}

fn counters(pack: &Pack, now: &Position, id: AreaId, area: &Area, ground: &Ground) -> Markup {
    let [x, y] = project(area.at);
    let has_pawn = now.pawns.iter().any(|pawn| pawn.area == id);
    let heads = now.generals_at(Post::Area(id)).map(|general| pack.generals[general].name.as_str());
    let notes =
        [(has_pawn, "battle"), (ground.is_isolated, "isolated"), (ground.is_fortified, "fort")];
    let notes = notes.into_iter().filter(|&(applies, _)| applies).map(|(_, note)| note);
    html! {
        g.label transform={ "translate(" (x) " " (y) ")" } {
            text.name y="-4" { (area.name) }
            @for (index, army) in ground.armies.iter().enumerate() {
                @let left = 13 * index as i32 - 13 * ground.armies.len() as i32 / 2;
                rect.army.panzer[army.kind == Kind::Panzer].minor[!army.kind.is_german()] x=(left) y="0" width="12" height="14" rx="2" {}
                text.steps x=(left + 6) y="11" { @if army.kind.is_german() { (army.kind.steps()) } @else { "s" } }
            }
            text.note y=(if ground.armies.is_empty() { 7 } else { 24 }) { (heads.chain(notes).collect::<Vec<_>>().join(", ")) }
        }
    }
}

fn describe(area: &Area, ground: &Ground) -> String {
    let traits: String =
        area.traits.iter().map(|kind| format!(", {kind:?}").to_lowercase()).collect();
    format!(
        "{}: {}. {} Front, terrain {}, Resources {}{traits}",
        area.name, ground.control, area.front, area.terrain, area.resources
    )
}

fn class(control: Control) -> &'static str {
    match control {
        Control::Neutral => "neutral",
        Control::Axis => "axis",
        Control::Disputed(_) => "disputed",
        Control::Allied(Bloc::Western) => "western",
        Control::Allied(Bloc::Soviet) => "soviet",
    }
}

fn outline(area: &Area) -> String {
    let ring = |points: &Vec<[f32; 2]>| {
        let points: Vec<_> =
            points.iter().map(|&point| project(point)).map(|[x, y]| format!("{x} {y}")).collect();
        format!("M{}Z", points.join(" "))
    };
    area.outline.iter().map(ring).collect()
}

fn project([east, north]: [f32; 2]) -> [i32; 2] {
    [(east - CORNER[0]) * SCALE[0], (CORNER[1] - north) * SCALE[1]]
        .map(|length| length.round() as i32)
}
