use maud::{Markup, Render, html};

use crate::PAGE;

const MARGIN: f64 = 32.0;
const TITLE_HEIGHT: f64 = 64.0;

/// A picture's page of headings and rows. Its text shrinks until all of it fits.
#[derive(Debug, Clone)]
pub struct Sheet {
    pub title: String,
    /// Where each column starts, as a share of the width.
    pub columns: &'static [f64],
    /// Each heading, with its rows.
    pub sections: Vec<(String, Vec<Vec<String>>)>,
}

impl Sheet {
    /// The band across the top of every picture.
    pub fn banner(title: &str) -> Markup {
        html! {
            rect.banner width=(PAGE[0]) height=(TITLE_HEIGHT) {}
            text.banner-text x=(MARGIN) y="41" { (title) }
        }
    }
}

impl Render for Sheet {
    fn render(&self) -> Markup {
        let [width, height] = PAGE;
        let lines: usize = self.sections.iter().map(|(_, rows)| rows.len() + 2).sum();
        let step = ((height - TITLE_HEIGHT - MARGIN) / lines.max(1) as f64).min(34.0);
        let mut baselines = (1..).map(|line| TITLE_HEIGHT + step * (f64::from(line) + 0.4));
        let mut next_line = || baselines.next().unwrap_or(height);
        html! {
            rect.paper width=(width) height=(height) {}
            (Self::banner(&self.title))
            g font-size=(step * 0.58) {
                @for (heading, rows) in &self.sections {
                    @let y = next_line();
                    text.sheet-heading x=(MARGIN) y=(y) { (heading) }
                    path.sheet-rule d={ "M" (MARGIN) " " (y + step * 0.25) "H" (width - MARGIN) } {}
                    @for row in rows {
                        @let y = next_line();
                        @for (cell, start) in row.iter().zip(self.columns) {
                            text.sheet-text x=(MARGIN + start * (width - 2.0 * MARGIN)) y=(y) { (cell) }
                        }
                    }
                    @let _gap = next_line();
                }
            }
        }
    }
}
