//! One page of boxes and text as a PDF whose text can be selected. Lengths are in points.

use krilla::{
    Document,
    color::rgb,
    geom::{PathBuilder, Point, Rect, Transform},
    metadata::Metadata,
    page::PageSettings,
    paint::Fill,
    surface::Surface,
    text::{Font, TextDirection},
};

pub const A4: [f32; 2] = [595.28, 841.89];
pub const LETTER: [f32; 2] = [612.0, 792.0];

#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub size: f32,
    pub is_bold: bool,
    /// As `0xRRGGBB`.
    pub colour: u32,
}

pub struct Paper<'a> {
    surface: Surface<'a>,
    /// Regular, and bold.
    fonts: [Font; 2],
}

fn font_file(is_bold: bool) -> &'static [u8] {
    if is_bold { dejavu::sans::bold() } else { dejavu::sans::regular() }
}

/// A document of one page, which `draw` fills.
pub fn page(title: &str, [width, height]: [f32; 2], draw: impl FnOnce(&mut Paper)) -> Vec<u8> {
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(title.to_owned()).language("en".to_owned()));
    let mut page =
        document.start_page_with(PageSettings::from_wh(width, height).expect("paper has a size"));
    let fonts = [false, true].map(|is_bold| {
        Font::new(font_file(is_bold).into(), 0).expect("the embedded font is sound")
    });
    draw(&mut Paper { surface: page.surface(), fonts });
    page.finish();
    document.finish().expect("the page has nothing that a PDF cannot hold")
}

impl Style {
    pub fn width_of(self, text: &str) -> f32 {
        let face = rustybuzz::ttf_parser::Face::parse(font_file(self.is_bold), 0)
            .expect("the embedded font is sound");
        let advances =
            text.chars().filter_map(|letter| face.glyph_hor_advance(face.glyph_index(letter)?));
        advances.map(f32::from).sum::<f32>() * self.size / f32::from(face.units_per_em())
    }

    /// `text` in lines that fit `width`.
    pub fn wrap(self, text: &str, width: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width_of(&format!("{line} {word}")) <= width => {
                    line.extend([" ", word]);
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }
}

impl Paper<'_> {
    pub fn fill(&mut self, [left, top, width, height]: [f32; 4], colour: u32) {
        let mut path = PathBuilder::new();
        Rect::from_xywh(left, top, width, height).into_iter().for_each(|rect| path.push_rect(rect));
        self.dip(colour);
        path.finish().inspect(|path| self.surface.draw_path(path));
    }

    /// Writes from `x` along the baseline `y`.
    pub fn write(&mut self, [x, y]: [f32; 2], text: &str, style: Style) {
        self.dip(style.colour);
        let font = self.fonts[usize::from(style.is_bold)].clone();
        self.surface.draw_text(
            Point::from_xy(x, y),
            font,
            style.size,
            text,
            false,
            TextDirection::LeftToRight,
        );
    }

    /// Writes upwards, centred on a point.
    pub fn write_upwards(&mut self, [x, y]: [f32; 2], text: &str, style: Style) {
        self.surface.push_transform(&Transform::from_rotate_at(-90.0, x, y));
        self.write([x - style.width_of(text) / 2.0, y + style.size * 0.35], text, style);
        self.surface.pop();
    }

    fn dip(&mut self, colour: u32) {
        let [_, red, green, blue] = colour.to_be_bytes();
        self.surface.set_fill(Some(Fill {
            paint: rgb::Color::new(red, green, blue).into(),
            ..Fill::default()
        }));
    }
}
