//! The campaign's maps, for pages and pictures alike. This file has what stands still.

mod routes;

use adjutant_air::{
    BySide, Kind, Setup, Side,
    camp::{Intel, Mark},
    forces::{Forces, SiteState},
    map::{NM, Point},
    view::Landmark,
    words::count,
};
use adjutant_dcs::theatre::Theatre;
use adjutant_draw::{Frame, Handle, PAGE, Position, Symbol};
use adjutant_engine::Fault;
use maud::{Markup, html};

use crate::setup::dcs_theatre;

/// The side of a building or hangar on the map, in metres.
pub const STRUCTURE: f64 = 62.0;
const GRID_METRES: f64 = 20_000.0;

/// Draws on one frame. What it draws from a plan can be dragged if it has the draft's `faults`.
#[derive(Clone, Copy)]
pub struct Plotter<'a> {
    pub setup: &'a Setup,
    pub frame: Frame,
    faults: Option<&'a [Fault]>,
    is_picture: bool,
}

/// The scales at which a detail is shown. `map.js` has the same limits.
#[derive(Clone, Copy)]
pub enum Zoom {
    Near,
    Middling,
    NotNear,
    Far,
}

pub fn colour(side: Side) -> &'static str {
    BySide { allies: "blue", axis: "red" }[side]
}

pub fn symbol(kind: Kind) -> Symbol {
    match kind {
        Kind::Fighter => Symbol::Fighter,
        Kind::Bomber => Symbol::Bomber,
        Kind::Flak => Symbol::Flak,
        Kind::Aaa => Symbol::Guns,
        Kind::Building => Symbol::Factory,
        Kind::Hangar => Symbol::Hangar,
        Kind::Truck => Symbol::Truck,
    }
}

pub fn positions(points: impl IntoIterator<Item = Point>) -> impl Iterator<Item = Position> {
    points.into_iter().map(Position::from)
}

/// The frame of a page's map: the whole theatre, and a margin.
pub fn theatre_frame(map: &Theatre) -> Frame {
    Frame::around(map.bounds, 70_000.0, [4000.0, 4000.0])
}

/// Sea, land, a grid, and the edge of the map.
pub fn backdrop(frame: &Frame, map: &Theatre) -> Markup {
    let [[south, west], [north, east]] = map.bounds;
    let around = |margin: f64| {
        [
            [south - margin, west - margin],
            [north + margin, west - margin],
            [north + margin, east + margin],
            [south - margin, east + margin],
        ]
    };
    let steps = |low: f64, high: f64| {
        ((low / GRID_METRES).ceil() as i32..=(high / GRID_METRES) as i32)
            .map(|step| f64::from(step) * GRID_METRES)
    };
    html! {
        (frame.area([around(2e6)], "sea"))
        (frame.area(map.coast.iter().map(|ring| ring.iter().copied()), "land"))
        g.faint {
            @for x in steps(south, north) { (frame.line([[x, west], [x, east]], "grid-line")) }
            @for y in steps(west, east) { (frame.line([[south, y], [north, y]], "grid-line")) }
        }
        (frame.area([around(2e6), around(0.0)], "beyond"))
    }
}

impl<'a> Plotter<'a> {
    pub fn page(setup: &'a Setup) -> Self {
        Self { setup, frame: theatre_frame(dcs_theatre(setup)), faults: None, is_picture: false }
    }

    pub fn picture(setup: &'a Setup, places: impl IntoIterator<Item = Point>, margin: f64) -> Self {
        Self {
            setup,
            frame: Frame::around(positions(places), margin, PAGE),
            faults: None,
            is_picture: true,
        }
    }

    pub fn editing(self, faults: &'a [Fault]) -> Self {
        Self { faults: Some(faults), ..self }
    }

    /// A `data-focus` that shows `places`.
    pub fn focus(&self, places: impl IntoIterator<Item = Point>, margin_nm: f64) -> String {
        self.frame.focus(positions(places), margin_nm * NM)
    }

    /// A `data-focus` on both territories.
    pub fn front(&self) -> String {
        self.focus(
            Side::BOTH.map(|side| self.setup.home(side).at),
            self.setup.rules.ground.territory_nm + 4.0,
        )
    }

    /// The map with nothing of the war on it but its two airfields.
    pub fn theatre(&self) -> Markup {
        let (map, rules) = (dcs_theatre(self.setup), &self.setup.rules);
        let is_home = |id| Side::BOTH.iter().any(|&side| self.setup.home(side).airfield == id);
        let others =
            map.airfields.iter().filter(|field| !is_home(field.id) && self.frame.shows(field.at));
        html! {
            (backdrop(&self.frame, map))
            g.faint {
                @for field in others {
                    (self.frame.pin(field.at, "", &html! {
                        (Symbol::Ring)
                        (self.at_zoom(Zoom::Middling, html! { text.label.small x="8" y="4" { (field.name) } }))
                    }))
                }
            }
            @for (side, home) in self.setup.theatre.homes.iter() {
                g class=(colour(side)) {
                    (self.frame.circle(home.at.into(), rules.ground.territory_nm * NM, "territory"))
                    (self.frame.circle(home.at.into(), rules.ground.airfield_nm * NM, "zone"))
                    @for metres in [
                        f64::from(rules.losses.recovery_miles) * rules.losses.mile(),
                        f64::from(rules.bombers.standoff_nm) * NM,
                    ] {
                        (self.frame.circle(home.at.into(), metres, "range"))
                        (self.frame.pin(home.at.step(0.0, metres).into(), "", &html! {
                            text.label.small text-anchor="middle" y="4" { (format!("{:.0} NM", metres / NM)) }
                        }))
                    }
                    @for runway in home.runways.iter().filter(|runway| runway.through == home.at) {
                        (self.at_zoom(
                            Zoom::Middling,
                            self.frame.line(
                                [-800.0, 800.0].map(|metres| home.at.step(runway.heading, metres).into()),
                                "runway faint",
                            ),
                        ))
                    }
                    (self.at_zoom(Zoom::NotNear, self.frame.pin(home.at.into(), "", &html! { (Symbol::Airfield) })))
                    // From afar the name stands clear of the territory, which is crowded.
                    @for (zoom, nm) in [
                        (Zoom::Middling, rules.ground.airfield_nm),
                        (Zoom::Far, rules.ground.territory_nm),
                    ] {
                        (self.at_zoom(zoom, self.frame.pin(home.at.step(0.0, nm * NM).into(), "", &html! {
                            text.label.large text-anchor="middle" y="-7" { (home.name) }
                        })))
                    }
                }
            }
        }
    }

    /// Both sides' hangars and buildings, as everyone knows them.
    pub fn landmarks(&self, landmarks: &BySide<Vec<Landmark>>) -> Markup {
        html! {
            @for (side, marks) in landmarks.iter() {
                g class=(colour(side)) {
                    @for (standing, class) in [(true, "standing"), (false, "ruin")] {
                        (self.frame.squares(
                            positions(marks.iter().filter(|mark| mark.standing == standing).map(|mark| mark.at)),
                            STRUCTURE,
                            class,
                        ))
                    }
                    @for (at, standing) in clusters(self.setup, marks) {
                        (self.frame.circle(at.into(), self.setup.rules.ground.resources_nm * NM, "zone"))
                        (self.at_zoom(Zoom::NotNear, self.frame.pin(at.into(), "", &html! {
                            (Symbol::Factory)
                            (self.at_zoom(Zoom::Middling, html! { text.label x="13" y="6" { (standing) } }))
                        })))
                        (self.at_zoom(Zoom::Near, self.frame.pin(at.step(0.0, 450.0).into(), "", &html! {
                            text.label text-anchor="middle" { (count(standing, "building")) }
                        })))
                    }
                }
            }
        }
    }

    /// What only a side knows of its own ground: its stands, and sites that are not yet built.
    pub fn own_ground(&self, side: Side, forces: &Forces) -> Markup {
        let sites = || forces.sites(Kind::Building).map(|(_, site)| site);
        let stands = html! {
            @for stand in &self.setup.home(side).stands {
                (self.frame.choice(stand.at.into(), "stand", None, &stand.index.to_string(), &html! { (Symbol::Ring) }))
            }
        };
        html! {
            g class=(colour(side)) {
                (self.frame.squares(
                    positions(sites().filter(|site| site.state == SiteState::Empty).map(|site| site.at)),
                    STRUCTURE,
                    "planned",
                ))
                (self.frame.squares(
                    positions(sites().filter(|site| site.due.is_some()).map(|site| site.at)),
                    STRUCTURE / 2.0,
                    "standing amber",
                ))
                @for group in forces.groups
                    .iter()
                    .filter(|group| group.sites.iter().all(|site| site.state == SiteState::Empty)) {
                        (self.frame.circle(
                            group.centre.into(), self.setup.rules.ground.resources_nm * NM, "range",
                        ))
                    }
            }
            g.faint { (self.at_zoom(Zoom::Near, stands)) }
        }
    }

    /// Where `side` has seen the enemy, each with its week.
    pub fn intel(&self, side: Side, intel: &[Intel]) -> Markup {
        let pins = html! {
            @for seen in intel {
                (self.frame.pin(seen.at.into(), "", &html! {
                    (symbol(seen.kind))
                    (self.at_zoom(Zoom::Near, html! { text.label.small x="10" y="4" { "wk " (seen.week) } }))
                }))
            }
        };
        html! { g class=(colour(side.enemy())) { (self.at_zoom(Zoom::Middling, pins)) } }
    }

    pub fn marks(&self, marks: &[Mark]) -> Markup {
        html! {
            @for mark in marks { (self.frame.pin(mark.at.into(), "amber", &Symbol::Flag.labelled(&mark.label))) }
        }
    }

    /// A pin for a `part` of the draft, which is a handle for the value at `part` + `field`.
    pub fn point(
        &self,
        at: Point,
        [part, field]: [&str; 2],
        name: &str,
        content: &Markup,
    ) -> Markup {
        self.snapping_point(at, [part, field], name, None, content)
    }

    fn snapping_point(
        &self,
        at: Point,
        [part, field]: [&str; 2],
        name: &str,
        snaps_to: Option<&'static str>,
        content: &Markup,
    ) -> Markup {
        let Some(faults) = self.faults else { return self.frame.pin(at.into(), "", content) };
        let is_within = |fault: &&Fault| {
            fault
                .part
                .strip_prefix(part)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let (class, name) = faults.iter().find(is_within).map_or(("", name.to_owned()), |fault| {
            ("faulty", format!("{name}: {}", fault.message))
        });
        self.frame.handle(
            at.into(),
            class,
            &Handle { path: format!("{part}{field}"), name, snaps_to },
            content,
        )
    }

    /// A page shows or hides `detail` as it zooms; a picture has one scale.
    pub fn at_zoom(&self, zoom: Zoom, detail: Markup) -> Markup {
        let metres = self.frame.metres_per_unit();
        let (class, is_shown) = match zoom {
            Zoom::Near => ("near", metres < 32.0),
            Zoom::Middling => ("middling", metres < 230.0),
            Zoom::NotNear => ("not-near", metres >= 32.0),
            Zoom::Far => ("far", metres >= 230.0),
        };
        match (self.is_picture, is_shown) {
            (true, true) => detail,
            (true, false) => html! {},
            (false, _) => html! { g class=(class) { (detail) } },
        }
    }
}

/// The middle of each cluster of resource buildings, and how many of them stand.
pub fn clusters(setup: &Setup, landmarks: &[Landmark]) -> Vec<(Point, usize)> {
    let buildings: Vec<_> = landmarks.iter().filter(|mark| mark.kind == Kind::Building).collect();
    let mut clusters: Vec<Vec<&Landmark>> = Vec::new();
    for building in buildings {
        match clusters.iter_mut().find(|cluster| {
            cluster[0].at.is_within(setup.rules.ground.group_across_nm * NM, building.at)
        }) {
            Some(cluster) => cluster.push(building),
            None => clusters.push(vec![building]),
        }
    }
    let summarise = |cluster: Vec<&Landmark>| {
        Some((
            Point::mean(cluster.iter().map(|mark| mark.at))?,
            cluster.iter().filter(|mark| mark.standing).count(),
        ))
    };
    clusters.into_iter().filter_map(summarise).collect()
}
