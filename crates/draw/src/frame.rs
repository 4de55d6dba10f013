use std::fmt::Write;

use maud::{Markup, html};

use crate::Position;

/// A part of the world, drawn at one scale. Its units are pixels, until a page zooms.
#[derive(Debug, Clone, Copy)]
pub struct Frame {
    north_west: Position,
    metres_per_unit: f64,
    size: [f64; 2],
}

/// What makes a pin draggable.
#[derive(Debug, Clone, Default)]
pub struct Handle {
    /// Where its value is in the draft.
    pub path: String,
    /// What a screen reader and a tooltip call it.
    pub name: String,
    /// The class of the pins that it jumps between, if it cannot go just anywhere.
    pub snaps_to: Option<&'static str>,
}

impl Frame {
    /// A frame of `size` (width, height) that shows all of `places`, with `margin` metres to spare.
    pub fn around(places: impl IntoIterator<Item = Position>, margin: f64, size: [f64; 2]) -> Self {
        let [[south, west], [north, east]] = corners(places, margin);
        let metres_per_unit = ((east - west) / size[0]).max((north - south) / size[1]);
        let north_west = [
            (north + south + size[1] * metres_per_unit) / 2.0,
            (west + east - size[0] * metres_per_unit) / 2.0,
        ];
        Self { north_west, metres_per_unit, size }
    }

    /// The frame that just holds `places`, and keeps their own units.
    pub fn to_scale(places: impl IntoIterator<Item = Position>) -> Self {
        let [[south, west], [north, east]] = corners(places, 1.0);
        Self { north_west: [north, west], metres_per_unit: 1.0, size: [east - west, north - south] }
    }

    pub fn metres_per_unit(&self) -> f64 {
        self.metres_per_unit
    }

    pub fn shows(&self, place: Position) -> bool {
        self.xy(place).iter().zip(self.size).all(|(units, size)| (0.0..=size).contains(units))
    }

    /// The box around `places` in the frame's units, for a page's `data-focus`.
    pub fn focus(&self, places: impl IntoIterator<Item = Position>, margin: f64) -> String {
        let [[left, bottom], [right, top]] = corners(places, margin).map(|corner| self.xy(corner));
        format!("{left} {top} {right} {bottom}")
    }

    /// Fills the inside of `rings`. Detail that lies outside the frame is left out.
    pub fn area(
        &self,
        rings: impl IntoIterator<Item = impl IntoIterator<Item = Position>>,
        class: &str,
    ) -> Markup {
        html! { path class=(class) fill-rule="evenodd" d=(self.outline(rings)) {} }
    }

    /// The path data of an [`area`](Self::area).
    pub fn outline(
        &self,
        rings: impl IntoIterator<Item = impl IntoIterator<Item = Position>>,
    ) -> String {
        let beyond = |[x, y]: [f64; 2]| [x < 0.0, x > self.size[0], y < 0.0, y > self.size[1]];
        let mut path = String::new();
        for ring in rings {
            let points: Vec<_> = ring.into_iter().map(|place| self.xy(place)).collect();
            // A corner can go if it and both its neighbours lie beyond one edge of the frame.
            let mut kept: Vec<[f64; 2]> = Vec::new();
            for (index, &point) in points.iter().enumerate() {
                let neighbours = kept.last().zip(points.get(index + 1));
                let is_hidden = neighbours.is_some_and(|(&before, &after)| {
                    (0..4).any(|edge| [before, point, after].iter().all(|&one| beyond(one)[edge]))
                });
                kept.extend((!is_hidden).then_some(point));
            }
            trace(&mut path, kept);
            path.push('Z');
        }
        path
    }

    pub fn line(&self, places: impl IntoIterator<Item = Position>, class: &str) -> Markup {
        let mut path = String::new();
        trace(&mut path, places.into_iter().map(|place| self.xy(place)));
        html! { path class={ "line " (class) } d=(path) {} }
    }

    pub fn circle(&self, centre: Position, metres: f64, class: &str) -> Markup {
        let [x, y] = self.xy(centre);
        html! { circle class=(class) cx=(x) cy=(y) r=(rounded(metres / self.metres_per_unit)) {} }
    }

    /// One square of `metres` on each of `places`.
    pub fn squares(
        &self,
        places: impl IntoIterator<Item = Position>,
        metres: f64,
        class: &str,
    ) -> Markup {
        let (mut path, side) = (String::new(), rounded(metres / self.metres_per_unit));
        for [north, east] in places {
            let [x, y] = self.xy([north + metres / 2.0, east - metres / 2.0]);
            write!(path, "M{x} {y}h{side}v{side}h-{side}Z")
                .expect("writing to a string cannot fail");
        }
        html! { @if !path.is_empty() { path class=(class) d=(path) {} } }
    }

    /// Puts `content`, which keeps its size however a page zooms, at a place.
    pub fn pin(&self, place: Position, class: &str, content: &Markup) -> Markup {
        html! { g class=(class) transform=(self.translation(place)) { g.pin { (content) } } }
    }

    /// A pin that can be dragged, or moved with the arrow keys.
    pub fn handle(
        &self,
        place: Position,
        class: &str,
        handle: &Handle,
        content: &Markup,
    ) -> Markup {
        html! {
            g class={ "handle " (class) }
                transform=(self.translation(place))
                data-drag=(handle.path)
                data-snap=[handle.snaps_to]
                tabindex="0"
                role="button"
                aria-label=(handle.name)
            {
                title { (handle.name) }
                g.pin {
                    circle.grip r="15" {}
                    (content)
                }
            }
        }
    }

    /// A pin that stands for a JSON `value`: a click on it sets the value at `path`, if there is
    /// one, and handles can snap to it.
    pub fn choice(
        &self,
        place: Position,
        class: &str,
        path: Option<&str>,
        value: &str,
        content: &Markup,
    ) -> Markup {
        html! {
            g class=(class) transform=(self.translation(place)) data-set=[path] data-value=(value) {
                g.pin { (content) }
            }
        }
    }

    /// A map of the world for a page, with a ruler, which first shows `focus`. `degrees` is a square
    /// grid, by rows from the north-west, of the latitude and longitude at each of [`grid`](Self::grid).
    pub fn page_map(
        &self,
        focus: &str,
        degrees: &[[f64; 2]],
        controls: &Markup,
        content: &Markup,
    ) -> Markup {
        let degrees: Vec<_> = degrees.iter().flatten().map(|angle| format!("{angle:.4}")).collect();
        let content = html! {
            (content)
            g.ruler data-keep="ruler" {
                path.line {}
                g {
                    g.pin {
                        text.label y="-10" text-anchor="middle" {}
                    }
                }
            }
        };
        let controls = html! {
            button type="button" data-map="ruler" aria-pressed="false" data-local="aria-pressed" { "Ruler" }
            (controls)
        };
        let readout = html! {
            div.readout data-keep="readout" data-degrees=(degrees.join(" ")) {
                span.scale {
                    span {}
                }
                span.place {}
            }
        };
        self.viewer([focus, ""], [1.0, 32.0, 230.0], [&content, &controls, &readout])
    }

    /// A game's board for a page. It first shows `focus`, and moves to `follow` when that changes
    /// and lies out of sight.
    pub fn board(&self, focus: &str, follow: &str, controls: &Markup, content: &Markup) -> Markup {
        let scales = [0.25, 0.62, 1.25].map(|units| units * self.metres_per_unit);
        self.viewer([focus, follow], scales, [content, controls, &html! {}])
    }

    /// `scales` are metres a pixel: the most detail, and those below which more is shown.
    fn viewer(
        &self,
        [focus, follow]: [&str; 2],
        scales: [f64; 3],
        [content, controls, readout]: [&Markup; 3],
    ) -> Markup {
        let ([north, east], [width, height]) = (self.north_west, self.size);
        html! {
            div.mapbox data-local="data-mode" {
                svg .map
                    viewBox={ "0 0 " (width) " " (height) }
                    role="group"
                    aria-label="Map. Arrow keys move it, or a chosen handle; plus and minus zoom."
                    tabindex="0"
                    data-frame={ (north) " " (east) " " (self.metres_per_unit) " " (width) " " (height) }
                    data-first=(focus)
                    data-follow=(follow)
                    data-scales={ (scales[0]) " " (scales[1]) " " (scales[2]) }
                    data-local="viewBox style data-zoom"
                { (content) }
                div.controls {
                    button type="button" data-map="in" aria-label="Zoom in" { "+" }
                    button type="button" data-map="out" aria-label="Zoom out" { "−" }
                    (controls)
                }
                (readout)
            }
        }
    }

    /// The places for which [`page_map`](Self::page_map) needs degrees.
    pub fn grid(&self) -> impl Iterator<Item = Position> {
        const CELLS: u32 = 12;
        let ([north, east], [width, height]) = (
            self.north_west,
            self.size.map(|units| units * self.metres_per_unit / f64::from(CELLS)),
        );
        (0..=CELLS).flat_map(move |row| {
            (0..=CELLS).map(move |column| {
                [north - height * f64::from(row), east + width * f64::from(column)]
            })
        })
    }

    /// The `transform` that puts something at a place.
    pub fn translation(&self, place: Position) -> String {
        let [x, y] = self.xy(place);
        format!("translate({x} {y})")
    }

    /// A place in the frame's units.
    pub fn xy(&self, [north, east]: Position) -> [f64; 2] {
        [east - self.north_west[1], self.north_west[0] - north]
            .map(|metres| rounded(metres / self.metres_per_unit))
    }
}

fn rounded(units: f64) -> f64 {
    (units * 100.0).round() / 100.0
}

fn trace(path: &mut String, points: impl IntoIterator<Item = [f64; 2]>) {
    for (index, [x, y]) in points.into_iter().enumerate() {
        write!(path, "{}{x} {y}", if index == 0 { 'M' } else { ' ' })
            .expect("writing to a string cannot fail");
    }
}

/// The south-west and north-east corners of the box around `places`.
fn corners(places: impl IntoIterator<Item = Position>, margin: f64) -> [Position; 2] {
    let boxes = places
        .into_iter()
        .map(|place| [place.map(|metres| metres - margin), place.map(|metres| metres + margin)]);
    let joined = boxes.reduce(|[low, high], [other_low, other_high]| {
        [
            [0, 1].map(|axis| low[axis].min(other_low[axis])),
            [0, 1].map(|axis| high[axis].max(other_high[axis])),
        ]
    });
    joined.unwrap_or([[-margin; 2], [margin; 2]])
}
