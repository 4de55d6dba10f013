use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A nautical mile, in metres.
pub const NM: f64 = 1852.0;
/// A knot, in metres a second.
pub const KNOT: f64 = NM / 3600.0;
/// A foot, in metres.
pub const FOOT: f64 = 0.3048;

/// A place on the map, written `[north, east]` in whole metres: a mission file's `x` and `y`.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(from = "[f64; 2]", into = "[i32; 2]")]
pub struct Point {
    pub north: i32,
    pub east: i32,
}

impl Point {
    pub fn new(north: i32, east: i32) -> Self {
        Self { north, east }
    }

    /// The middle of `points`, if there are any.
    pub fn mean(points: impl IntoIterator<Item = Self>) -> Option<Self> {
        let (count, north, east) =
            points.into_iter().fold((0.0, 0.0, 0.0), |(count, north, east), point| {
                (count + 1.0, north + f64::from(point.north), east + f64::from(point.east))
            });
        (count > 0.0).then(|| Self::from([north / count, east / count]))
    }

    /// How far north and east `other` lies, in metres.
    pub fn to(self, other: Self) -> [f64; 2] {
        [
            f64::from(other.north) - f64::from(self.north),
            f64::from(other.east) - f64::from(self.east),
        ]
    }

    pub fn distance(self, other: Self) -> f64 {
        self.distance_squared(other).sqrt()
    }

    pub fn is_within(self, metres: f64, of: Self) -> bool {
        self.distance_squared(of) <= metres * metres
    }

    /// The heading to `other`, in radians clockwise from grid north.
    pub fn bearing(self, other: Self) -> f64 {
        let [north, east] = self.to(other);
        east.atan2(north)
    }

    /// The point `metres` away on `bearing`.
    pub fn step(self, bearing: f64, metres: f64) -> Self {
        let (east, north) = bearing.sin_cos();
        self.shifted([north * metres, east * metres])
    }

    pub fn shifted(self, [north, east]: [f64; 2]) -> Self {
        Self::from([f64::from(self.north) + north, f64::from(self.east) + east])
    }

    /// The point that lies `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        self.shifted(self.to(other).map(|metres| metres * share))
    }

    /// The distance to the nearest point of the line from `from` to `to`.
    pub fn distance_to_line(self, from: Self, to: Self) -> f64 {
        let ([line_north, line_east], [north, east]) = (from.to(to), from.to(self));
        let along = (north * line_north + east * line_east) / from.distance_squared(to).max(1.0);
        self.distance(from.towards(to, along.clamp(0.0, 1.0)))
    }

    fn distance_squared(self, other: Self) -> f64 {
        let [north, east] = self.to(other);
        north * north + east * east
    }
}

impl From<[f64; 2]> for Point {
    fn from([north, east]: [f64; 2]) -> Self {
        Self::new(north.round() as i32, east.round() as i32)
    }
}

impl From<Point> for [i32; 2] {
    fn from(point: Point) -> Self {
        [point.north, point.east]
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.north.into(), point.east.into()]
    }
}
