//! Charts of lines, and of intervals.

use maud::{Markup, html};

const SIZE: [f64; 2] = [360.0, 170.0];
/// Left, top, right and bottom of the plot.
const PLOT: [f64; 4] = [40.0, 10.0, 348.0, 146.0];

#[derive(Debug, Clone)]
pub struct Series<'a> {
    pub name: &'a str,
    /// Picks its colour and dashes.
    pub class: &'a str,
    /// By rising `x` from 1.
    pub points: Vec<(u32, Spread)>,
}

/// A value, and how far off it may be.
#[derive(Debug, Clone, Copy)]
pub struct Spread {
    pub value: f64,
    pub margin: f64,
}

impl From<u32> for Spread {
    fn from(value: u32) -> Self {
        Self { value: value.into(), margin: 0.0 }
    }
}

impl Spread {
    fn ends(self) -> [f64; 2] {
        [self.value - self.margin, self.value + self.margin]
    }
}

/// A figure of `series` over `x_name`, with its newest values in the caption.
pub fn lines(title: &str, x_name: &str, series: &[Series]) -> Markup {
    let [left, top, right, bottom] = PLOT;
    let points = || series.iter().flat_map(|one| &one.points);
    let most = [
        points().map(|point| point.0).fold(2, u32::max),
        points().map(|point| point.1.ends()[1].ceil() as u32).fold(2, u32::max),
    ];
    let (last_x, y_step) = (most[0], round_step(most[1]));
    let top_y = most[1].next_multiple_of(y_step);
    let x = |value: u32| {
        (left + (right - left) * f64::from(value.saturating_sub(1)) / f64::from(last_x - 1)).round()
    };
    let y = |value: f64| {
        (10.0 * (bottom - (bottom - top) * value.max(0.0) / f64::from(top_y))).round() / 10.0
    };
    let trace = |points: &mut dyn Iterator<Item = (u32, f64)>| {
        points.map(|(across, up)| format!("{},{} ", x(across), y(up))).collect::<String>()
    };
    let x_step = round_step(last_x);
    html! {
        figure.chart {
            figcaption {
                strong { (title) }
                span.keys {
                    @for one in series {
                        @if let Some((_, newest)) = one.points.last() {
                            span class={ "key " (one.class) } {
                                (one.name)
                                " "
                                b { (newest.value.round()) }
                            }
                        }
                    }
                }
            }
            svg viewBox={ "0 0 " (SIZE[0]) " " (SIZE[1]) } role="img" aria-label={ (title) " by " (x_name) } {
                @for value in (0..=top_y).step_by(y_step as usize) {
                    path.grid d={ "M" (left) " " (y(value.into())) "H" (right) } {}
                    text.tick x=(left - 6.0) y=(y(value.into()) + 4.0) text-anchor="end" { (value) }
                }
                @for value in (x_step..=last_x).step_by(x_step as usize) {
                    text.tick x=(x(value)) y=(bottom + 17.0) text-anchor="middle" { (value) }
                }
                text.tick x="0" y=(bottom + 17.0) { (x_name) }
                @for one in series {
                    g class=(one.class) {
                        @let edge = |end: usize| {
                            one.points
                                .iter()
                                .map(move |&(across, up)| (across, up.ends()[end]))
                        };
                        polygon.band points=(trace(&mut edge(0).chain(edge(1).rev()))) {}
                        polyline.series
                            points=(trace(&mut one.points.iter().map(|&(across, up)| (across, up.value)))) {}
                        @if let Some(&(across, up)) = one.points.last() {
                            circle.newest cx=(x(across)) cy=(y(up.value)) r="3.5" {}
                        }
                    }
                }
            }
        }
    }
}

/// A named pair of estimates, and whether they clearly differ.
pub type Pair<'a> = (&'a str, [Option<Spread>; 2], bool);

/// A table of old and new estimates, each drawn with its interval on one scale.
pub fn intervals(title: &str, rows: &[Pair]) -> Markup {
    let ends = || rows.iter().flat_map(|row| row.1).flatten().flat_map(Spread::ends);
    let (low, high) = (ends().fold(0.0, f64::min), ends().fold(1.0, f64::max));
    let x = |value: f64| format!("{:.1}%", 3.0 + 94.0 * (value - low) / (high - low));
    html! {
        table.compact.intervals {
            caption { (title) }
            thead {
                tr {
                    td {}
                    td {}
                    th.number.blue { "Old" }
                    th.number.red { "New" }
                }
            }
            tbody {
                @for &(name, pair, is_clear) in rows {
                    tr {
                        th scope="row" { (name) }
                        td {
                            svg height="20" aria-hidden="true" {
                                line.grid x1=(x(0.0)) x2=(x(0.0)) y2="20" {}
                                @for (spread, (class, y)) in pair.into_iter().zip([("blue", 6), ("red", 14)]) {
                                    @if let Some(spread) = spread {
                                        g class=(class) {
                                            line.series
                                                x1=(x(spread.ends()[0]))
                                                x2=(x(spread.ends()[1]))
                                                y1=(y)
                                                y2=(y) {}
                                            circle.newest cx=(x(spread.value)) cy=(y) r="3" {}
                                        }
                                    }
                                }
                            }
                        }
                        @for (spread, is_new) in pair.into_iter().zip([false, true]) {
                            td.number.clear[is_clear && is_new] {
                                @if let Some(Spread { value, margin }) = spread {
                                    (format!("{value:.1} ± {margin:.1}"))
                                } @else {
                                    "–"
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// 1, 2 or 5 times a power of ten that divides `most` into at most five.
fn round_step(most: u32) -> u32 {
    let steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power)));
    steps.into_iter().find(|step| most <= step * 5).unwrap_or(most)
}
