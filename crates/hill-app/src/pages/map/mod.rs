//! The map of Europe. Each thing on it differs in shape or pattern, not in colour alone.

mod clicks;
mod symbols;

use std::sync::LazyLock;

use adjutant_draw::{Frame, Position as Spot};
use adjutant_hill::{
    AreaId, Question,
    pack::{Bloc, Front, Trait},
    position::{Control, Post, Status},
};
use maud::{Markup, html};
use strum::VariantArray;

use self::{
    clicks::Click,
    symbols::{COUNTER, counter, patterns, pawn},
};
pub use self::{clicks::places, symbols::key};
use super::{
    Visit,
    pieces::{clique_class, sign},
};

/// The board's units in a degree of longitude and of latitude: true to shape near 48° north.
const DEGREE: [f64; 2] = [21.0, 31.0];
/// How many counters lie in a row.
const ABREAST: usize = 3;

/// The land around the built-in map, from Natural Earth (public domain).
static BEYOND: LazyLock<Vec<Vec<[f32; 2]>>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../assets/beyond.json"))
        .expect("it is a list of rings")
});

fn spot([east, north]: [f32; 2]) -> Spot {
    [f64::from(north) * DEGREE[1], f64::from(east) * DEGREE[0]]
}

fn control_class(control: Control) -> &'static str {
    match control {
        Control::Neutral => "neutral",
        Control::Axis => "axis",
        Control::Disputed(_) => "disputed",
        Control::Allied(Bloc::Western) => "western",
        Control::Allied(Bloc::Soviet) => "soviet",
    }
}

impl Visit<'_> {
    pub(in crate::pages) fn map(&self) -> Markup {
        let (pack, now) = (self.pack, self.now);
        let points = || {
            pack.areas
                .iter()
                .flat_map(|area| &area.outline)
                .chain(&*BEYOND)
                .flatten()
                .copied()
                .map(spot)
        };
        let frame = Frame::to_scale(points());
        let around = |test: &dyn Fn(AreaId) -> bool| {
            let areas: Vec<_> = pack
                .area_ids()
                .filter(|&area| test(area))
                .map(|area| spot(pack.areas[area].at))
                .collect();
            if areas.is_empty() { String::new() } else { frame.focus(areas, 70.0) }
        };
        let is_offered = |area| {
            self.view
                .choices()
                .iter()
                .any(|&choice| places(choice).is_some_and(|(at, _)| at == area))
        };
        let follow = around(&|area| {
            self.picked().or(self.subject()).map_or_else(|| is_offered(area), |one| area == one)
        });
        let first = around(&|area| {
            pack.neighbours(area).any(|next| {
                now.areas[next].control.has_axis_disk() && pack.areas[next].resources > 0
            })
        });
        let controls = html! {
            @for &front in Front::VARIANTS {
                button type="button" data-focus=(around(&|area| pack.areas[area].front == front)) { (front) }
            }
            button type="button" data-focus=(around(&|_| true)) { "All" }
        };
        let shape = |area: AreaId| format!("#area-{}", area.0);
        let on = |front| pack.area_ids().filter(move |&area| pack.areas[area].front == front);
        let content = html! {
            defs {
                (patterns())
                @for id in pack.area_ids() {
                    path id=(&shape(id)[1..]) d=(frame.outline(
                        pack.areas[id].outline.iter().map(|ring| ring.iter().copied().map(spot)),
                    )) {}
                }
                @for &front in Front::VARIANTS {
                    clipPath id={ "beyond-" (front) } {
                        @for id in pack.area_ids().filter(|&id| pack.areas[id].front > front) {
                            use href=(shape(id)) {}
                        }
                    }
                }
            }
            g.shore {
                @for id in pack.area_ids() {
                    use href=(shape(id)) {}
                }
            }
            path.out-of-play
                fill-rule="evenodd"
                d=(frame.outline(BEYOND.iter().map(|ring| ring.iter().copied().map(spot)))) {}
            @for id in pack.area_ids() {
                (self.clickable(&self.area_click(id), &self.picking(Some(id)), &pack.areas[id].name, &html! {
                    use class={ "area " (control_class(now.areas[id].control)) } href=(shape(id)) {}
                }))
            }
            g.overlay {
                @for &front in Front::VARIANTS {
                    g.front clip-path={ "url(#beyond-" (front) ")" } {
                        @for id in on(front) {
                            use href=(shape(id)) {}
                        }
                    }
                }
                @for id in pack.area_ids() {
                    @for line in pack.areas[id].lines.iter().filter(|line| line.id.0 > id.0) {
                        (frame.line([id, line.id].map(|end| spot(pack.areas[end].at)), "amphibious"))
                    }
                }
                @for id in pack.area_ids() {
                    @if Some(id) == self.picked().or(self.subject()) {
                        use.picked href=(shape(id)) {}
                    } @else if !matches!(self.area_click(id), Click::Look) {
                        use.offered href=(shape(id)) {}
                    }
                }
            }
            @for id in pack.area_ids() {
                g.place data-area=(pack.areas[id].name) transform=(frame.translation(spot(pack.areas[id].at))) {
                    (self.place(id))
                }
            }
        };
        frame.board(
            &if first.is_empty() { around(&|_| true) } else { first },
            &follow,
            &controls,
            &content,
        )
    }

    /// The area that the open question is about.
    fn subject(&self) -> Option<AreaId> {
        match (
            self.now.question?,
            self.view.own().and_then(|own| self.now.posts.get(own.offers.len())),
        ) {
            (
                Question::Surplus(area)
                | Question::Tie(Post::Area(area))
                | Question::Transfers { of: Some((area, _)), .. },
                _,
            ) => Some(area),
            (Question::Leader(battle), _) => Some(battle.area),
            (question, Some(&Post::Area(area))) if question.is_sealed() => Some(area),
            _ => None,
        }
    }

    /// An area's name, markers, armies and Heads of Army Group.
    fn place(&self, id: AreaId) -> Markup {
        let (area, ground, now) = (&self.pack.areas[id], &self.now.areas[id], self.now);
        let mut armies: Vec<_> = ground.armies.iter().enumerate().collect();
        armies.sort_by_key(|(_, army)| {
            (!army.kind.is_german(), std::cmp::Reverse(army.kind.steps()))
        });
        let rows = armies.len().div_ceil(ABREAST) as f64;
        let top = 3.0 - rows * COUNTER / 2.0;
        // A label may overhang its area, and must not pass its click to the one below.
        let click = self.area_click(id);
        let as_area =
            |content: &Markup| self.clickable(&click, &self.picking(Some(id)), &area.name, content);
        let is_open = now.is_open_port(self.pack, id) || !ground.control.has_axis_disk();
        let marks = [
            (area.is(Trait::Port), if is_open { "port" } else { "port shut" }, "⚓\u{fe0e}"),
            (ground.is_fortified, "fort", "♜"),
            (ground.is_spared, "spared", "⊘"),
        ];
        let heads: Vec<_> = now
            .generals_at(Post::Area(id))
            .filter_map(|general| Some((general, now.generals[general].owner?)))
            .collect();
        html! {
            @if ground.is_isolated {
                circle.cut-off r="30" {}
                text.note y=(top - 14.0) { "Isolated" }
            }
            (as_area(&html! {
                text.name y=(top - 3.0) {
                    (area.name)
                    @for (_, class, sign) in marks.into_iter().filter(|mark| mark.0) {
                        tspan class=(class) { (sign) }
                    }
                }
            }))
            @for (row, chunk) in armies.chunks(ABREAST).enumerate() {
                @for (column, &(index, army)) in chunk.iter().enumerate() {
                    @let x = COUNTER * (column as f64 - chunk.len() as f64 / 2.0);
                    @let at = format!("translate({x} {})", top + COUNTER * row as f64);
                    @let face = html! { g transform=(at) { (counter(army.kind)) } };
                    @if let Some(click) = self.army_click(id, army.kind) {
                        g.ready.lifted[self.marcher() == Some((id, army.kind))] {
                            (self.clickable(
                                &click,
                                &format!("{}&army={index}", self.picking(Some(id))),
                                &format!("{} army in {}", army.kind, area.name),
                                &face,
                            ))
                        }
                    } @else {
                        (as_area(&face))
                    }
                }
            }
            @let below = top + rows * COUNTER + 9.0;
            text.heads.not-near y=(below) {
                @for &(_, owner) in &heads {
                    tspan class=(clique_class(owner)) { (sign(owner)) }
                }
            }
            @for (line, &(general, owner)) in (0..).zip(&heads) {
                text.note.near y=(below - 2.0 + 8.0 * f64::from(line)) {
                    tspan class=(clique_class(owner)) { (sign(owner)) }
                    (self.pack.generals[general].name)
                    @if let Status::Questioned(_) = now.generals[general].status { "?" }
                }
            }
            @if now.pawns.iter().any(|pawn| pawn.area == id) {
                g transform={ "translate(0 " (top - 24.0) ")" } { (pawn()) }
            }
        }
    }

    /// All about the area that was clicked.
    pub(in crate::pages) fn area_card(&self) -> Markup {
        let Some(id) = self.picked() else { return html! {} };
        let (area, ground) = (&self.pack.areas[id], &self.now.areas[id]);
        let front = Post::Front(area.front);
        html! {
            section #area.card.stack {
                div.row {
                    h3.grow { (area.name) }
                    a href=(self.picking(None)) data-swap { "Close" }
                }
                p {
                    (ground.control)
                    @if ground.is_isolated { ", Isolated" }
                    @if ground.is_fortified { ", fortified" }
                    ", on "
                    (front.name(self.pack))
                    ". "
                    span.hint {
                        "Terrain "
                        (area.terrain)
                        ", Resources "
                        (area.resources)
                        @for kind in &area.traits { ", " (format!("{kind:?}").to_lowercase()) }
                        "."
                    }
                }
                @if !ground.armies.is_empty() {
                    p { "Armies: " (adjutant_engine::words::list(ground.armies.iter().map(|army| army.kind))) "." }
                }
                div.cards {
                    @for general in self.now.generals_at(Post::Area(id)) {
                        div.piece { (self.general(general)) }
                    }
                }
            }
        }
    }
}
