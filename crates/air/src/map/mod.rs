//! Points, land, the theatre, and where things may stand.

mod ground;
mod land;
mod point;
mod theatre;

pub use ground::{Area, Footprint, Ground, Obstacle};
pub use land::Land;
pub use point::{FOOT, KNOT, NM, Point};
pub use theatre::{Aircraft, Bounds, Frequency, Home, Runway, Stand, Theatre};
