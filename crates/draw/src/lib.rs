//! SVG maps and charts. The same markup and style sheet make a page's map and a PNG picture.

pub mod chart;
mod frame;
pub mod pdf;
mod picture;
mod sheet;
mod symbol;

pub use frame::{Frame, Handle};
pub use picture::{PAGE, png};
pub use sheet::Sheet;
pub use symbol::Symbol;

/// `[north, east]` in metres.
pub type Position = [f64; 2];

/// The look of maps and charts, in the plain CSS that pictures can use too.
pub const STYLE: (&str, &str) = ("draw.css", include_str!("../assets/draw.css"));
/// What a map needs besides to be panned, zoomed and dragged on in a page.
pub const PAGE_STYLE: (&str, &str) = ("map.css", include_str!("../assets/map.css"));
pub const PAGE_SCRIPT: (&str, &str) = ("map.js", include_str!("../assets/map.js"));
