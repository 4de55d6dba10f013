//! The sequence of play on one sheet of paper.

use adjutant_draw::pdf::{self, Paper, Style};
use adjutant_hill::{Step, sequence::Phase};
use strum::VariantArray;

const TITLE: &str = "The Other Side of the Hill: sequence of play";
const CREDIT: &str = "Unofficial. The game is by Carlos Márquez Linares (NAC Wargames); the order \
                      of steps follows a fan's chart, in our own words. Made by Adjutant.";

const MARGIN: f32 = 30.0;
const HEAD: f32 = 22.0;
const FOOT: f32 = 13.0;
/// The widths of the columns, but for the reminders', which takes the rest.
const PHASE: f32 = 17.0;
const SEGMENT: f32 = 14.0;
const NAME: f32 = 96.0;
const WHO: f32 = 62.0;
const PAD: f32 = 5.0;
const LEADING: f32 = 1.24;

const INK: Style = Style { size: 8.0, is_bold: false, colour: 0x1d_1d18 };
const BOLD: Style = Style { is_bold: true, ..INK };

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Size {
    #[default]
    A4,
    Letter,
}

/// One step's text, broken into lines. A reminder's first line has a bullet.
struct Row {
    step: Step,
    name: Vec<String>,
    lines: Vec<(bool, String)>,
}

impl Row {
    fn new(step: Step, style: Style, width: f32) -> Self {
        let reminders = step
            .line()
            .reminders
            .iter()
            .flat_map(|(_, text)| style.wrap(text, width).into_iter().enumerate());
        Self {
            step,
            name: BOLD.wrap(&step.to_string(), NAME - 24.0),
            lines: reminders.map(|(index, line)| (index == 0, line)).collect(),
        }
    }

    fn height(&self, style: Style) -> f32 {
        self.lines.len().max(self.name.len()).max(self.step.line().who.len()) as f32
            * style.size
            * LEADING
    }
}

/// A phase's strong colour and its tint. Both print well in grey.
fn colours(phase: Phase) -> [u32; 2] {
    [[0x4a_5a2c, 0xe9_eedb], [0x8a_3a28, 0xf6_e5de], [0x24_4f7a, 0xe0_eaf4]][phase as usize]
}

pub fn pdf(size: Size) -> Vec<u8> {
    let [width, height] = [pdf::A4, pdf::LETTER][size as usize];
    let (room, text_width) = (
        height - 2.0 * MARGIN - HEAD - FOOT,
        width - 2.0 * MARGIN - PHASE - SEGMENT - NAME - WHO - 3.5 * PAD,
    );
    let set_in = |tenths: u8| {
        let style = Style { size: f32::from(tenths) / 10.0, ..INK };
        let rows: Vec<_> =
            Step::VARIANTS.iter().map(|&step| Row::new(step, style, text_width)).collect();
        let spare =
            (room - rows.iter().map(|row| row.height(style)).sum::<f32>()) / rows.len() as f32;
        (spare >= PAD).then_some((style, rows, spare))
    };
    let (style, rows, spare) =
        (60..=90).rev().find_map(set_in).expect("the chart fits a page in small type");
    pdf::page(TITLE, [width, height], |paper| {
        paper.write([MARGIN, MARGIN + 13.0], TITLE, Style { size: 14.0, ..BOLD });
        let mut edges = vec![MARGIN + HEAD];
        for row in &rows {
            let (top, height) = (edges[edges.len() - 1], row.height(style) + spare);
            draw_row(paper, row, style, [width - MARGIN, top, height]);
            edges.push(top + height);
        }
        draw_bands(paper, &edges, width - MARGIN);
        paper.write(
            [MARGIN, height - MARGIN],
            CREDIT,
            Style { size: 6.3, colour: 0x55_5550, ..INK },
        );
    })
}

fn draw_row(paper: &mut Paper, row: &Row, style: Style, [right, top, height]: [f32; 3]) {
    let ([strong, tint], left) = (colours(row.step.phase()), MARGIN + PHASE + SEGMENT);
    let baselines = |lines: usize| {
        (0..).map(move |line| {
            top + height / 2.0
                + style.size * (0.35 + LEADING * (line as f32 - (lines - 1) as f32 / 2.0))
        })
    };
    paper.fill([left - SEGMENT, top, SEGMENT + NAME, height], tint);
    paper.fill([right - WHO, top, WHO, height], tint);
    paper.fill([left, top, right - left, 0.4], 0x99_9990);
    let (number, mut name) =
        (row.step.number().to_string(), baselines(row.name.len()).zip(&row.name).peekable());
    name.peek().inspect(|(y, _)| {
        paper.write(
            [left + 15.0 - BOLD.width_of(&number), *y],
            &number,
            Style { colour: strong, ..BOLD },
        );
    });
    name.for_each(|(y, line)| paper.write([left + 20.0, y], line, BOLD));
    for (y, (is_first, line)) in baselines(row.lines.len()).zip(&row.lines) {
        if *is_first {
            paper.fill([left + NAME + PAD, y - style.size * 0.45, 2.4, 2.4], strong);
        }
        paper.write([left + NAME + 2.3 * PAD, y], line, style);
    }
    let who = row.step.line().who;
    for (y, section) in baselines(who.len().max(1)).zip(who) {
        paper.write([right - WHO + PAD, y], &section.to_string(), BOLD);
    }
}

/// The phases and segments down the left side. `edges` are the rows' tops, and the last one's bottom.
fn draw_bands(paper: &mut Paper, edges: &[f32], right: f32) {
    let span = |steps: &[Step]| (edges[steps[0] as usize], edges[steps[steps.len() - 1].number()]);
    for steps in Step::VARIANTS.chunk_by(|a, b| a.line().segment == b.line().segment) {
        let (Some(segment), (top, bottom)) = (steps[0].line().segment, span(steps)) else {
            continue;
        };
        let colour = colours(steps[0].phase())[0];
        paper.fill([MARGIN + PHASE + SEGMENT, top, 0.4, bottom - top], colour);
        [top, bottom]
            .into_iter()
            .for_each(|y| paper.fill([MARGIN + PHASE, y, SEGMENT, 0.4], colour));
        paper.write_upwards(
            [MARGIN + PHASE + SEGMENT / 2.0, (top + bottom) / 2.0],
            segment,
            Style { size: 7.5, colour, ..INK },
        );
    }
    for steps in Step::VARIANTS.chunk_by(|a, b| a.phase() == b.phase()) {
        let ((top, bottom), phase) = (span(steps), steps[0].phase());
        paper.fill([MARGIN, top, PHASE, bottom - top], colours(phase)[0]);
        [top, bottom]
            .into_iter()
            .for_each(|y| paper.fill([MARGIN, y - 0.5, right - MARGIN, 1.0], INK.colour));
        paper.write_upwards(
            [MARGIN + PHASE / 2.0, (top + bottom) / 2.0],
            &format!("{phase} Phase"),
            Style { size: 9.0, colour: 0xff_ffff, ..BOLD },
        );
    }
}
