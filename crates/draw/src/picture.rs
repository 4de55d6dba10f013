//! Markup as a PNG, in the pages' light colours and one embedded font.

use std::sync::{Arc, LazyLock};

use maud::{Markup, PreEscaped, html};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, FontdbResolver, Resolvers, fontdb},
};

/// The width and height of a picture: the shape of a kneeboard.
pub const PAGE: [f64; 2] = [768.0, 1024.0];

/// The style sheet with each `var(--colour)` replaced by its light value: pictures know no variables.
static STYLE: LazyLock<String> = LazyLock::new(|| {
    let (palette, rules) =
        crate::STYLE.1.split_once('}').expect("the style sheet starts with its palette");
    let colours = palette.lines().filter_map(|line| line.trim().split_once(": light-dark("));
    colours.fold(rules.to_owned(), |rules, (name, values)| {
        rules.replace(&format!("var({name})"), values.split(',').next().unwrap_or(""))
    })
});

static FONTS: LazyLock<FontdbResolver> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_source(fontdb::Source::Binary(Arc::new(dejavu::sans::regular())));
    FontdbResolver::new(|| fonts)
});

/// Draws `content` on a [`PAGE`].
pub fn png(content: &Markup) -> Vec<u8> {
    let [width, height] = PAGE.map(|side| side as u32);
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) {
            style { (PreEscaped(&*STYLE)) }
            (content)
        }
    };
    // XML has no way to write most control characters, and people's names may hold any.
    let svg = svg.0.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    );
    let options =
        usvg::Options { font_family: "DejaVu Sans".to_owned(), ..usvg::Options::default() };
    let tree =
        usvg::Tree::from_str(&svg, &options, &Resolvers { font: &*FONTS, ..Resolvers::default() })
            .expect("markup is well-formed");
    let mut pixels = Pixmap::new(width, height).expect("a page has a size");
    resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(pixels.data()))
        .expect("writing to memory cannot fail");
    file
}
