//! Line charts.

use maud::{Markup, html};

const SIZE: [f64; 2] = [360.0, 170.0];
/// Left, top, right and bottom of the plot.
const PLOT: [f64; 4] = [40.0, 10.0, 348.0, 146.0];

#[derive(Debug, Clone)]
pub struct Series<'a> {
    pub name: &'a str,
    /// Picks its colour and dashes.
    pub class: &'a str,
    /// `[x, y]`, by rising `x` from 1.
    pub points: Vec<[u32; 2]>,
}

/// A figure of `series` over `x_name`, with its newest values in the caption.
pub fn lines(title: &str, x_name: &str, series: &[Series]) -> Markup {
    let [left, top, right, bottom] = PLOT;
    let most = |axis: usize| {
        series.iter().flat_map(|one| &one.points).map(|point| point[axis]).fold(2, u32::max)
    };
    let (last_x, y_step) = (most(0), round_step(most(1)));
    let top_y = most(1).next_multiple_of(y_step);
    let x = |value: u32| {
        (left + (right - left) * f64::from(value.saturating_sub(1)) / f64::from(last_x - 1)).round()
    };
    let y = |value: u32| (bottom - (bottom - top) * f64::from(value) / f64::from(top_y)).round();
    let x_step = round_step(last_x);
    html! {
        figure.chart {
            figcaption {
                strong { (title) }
                @for one in series { @if let Some([_, newest]) = one.points.last() { span class={ "key " (one.class) } { (one.name) " " b { (newest) } } } }
            }
            svg viewBox={ "0 0 " (SIZE[0]) " " (SIZE[1]) } role="img" aria-label={ (title) " by " (x_name) } {
                @for value in (0..=top_y).step_by(y_step as usize) {
                    path.grid d={ "M" (left) " " (y(value)) "H" (right) } {}
                    text.tick x=(left - 6.0) y=(y(value) + 4.0) text-anchor="end" { (value) }
                }
                @for value in (x_step..=last_x).step_by(x_step as usize) { text.tick x=(x(value)) y=(bottom + 17.0) text-anchor="middle" { (value) } }
                text.tick x="0" y=(bottom + 17.0) { (x_name) }
                @for one in series {
                    g class=(one.class) {
                        polyline.series points=(one.points.iter().map(|&[across, up]| format!("{},{} ", x(across), y(up))).collect::<String>()) {}
                        @if let Some(&[across, up]) = one.points.last() { circle.newest cx=(x(across)) cy=(y(up)) r="3.5" {} }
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
