use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Point;

/// Edges are filed in bands of latitude this many metres high, so a query meets only a few.
const BAND: i32 = 2000;

/// Where there is land: inside an odd number of coastline rings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Vec<Point>>", into = "Vec<Vec<Point>>")]
pub struct Land {
    rings: Vec<Vec<Point>>,
    bands: BTreeMap<i32, Vec<[Point; 2]>>,
}

impl Land {
    pub fn rings(&self) -> &[Vec<Point>] {
        &self.rings
    }

    pub fn contains(&self, point: Point) -> bool {
        let crosses_due_east = |&&[from, to]: &&[Point; 2]| {
            (from.north > point.north) != (to.north > point.north) && {
                let ([edge_north, edge_east], [north, east]) = (from.to(to), from.to(point));
                edge_east * north / edge_north > east
            }
        };
        self.edges_near(point, 0).filter(crosses_due_east).count() % 2 == 1
    }

    /// Whether `point` is on land and at least `margin` metres from the coast.
    pub fn is_inland(&self, point: Point, margin: u32) -> bool {
        let is_near = |&[from, to]: &[Point; 2]| {
            from.east.min(to.east) <= point.east.saturating_add_unsigned(margin)
                && from.east.max(to.east) >= point.east.saturating_sub_unsigned(margin)
                && point.distance_to_line(from, to) < f64::from(margin)
        };
        self.contains(point) && !self.edges_near(point, margin).any(is_near)
    }

    fn edges_near(&self, point: Point, margin: u32) -> impl Iterator<Item = &[Point; 2]> {
        let south = point.north.saturating_sub_unsigned(margin).div_euclid(BAND);
        let north = point.north.saturating_add_unsigned(margin).div_euclid(BAND);
        self.bands.range(south..=north).flat_map(|(_, edges)| edges)
    }
}

impl From<Vec<Vec<Point>>> for Land {
    fn from(rings: Vec<Vec<Point>>) -> Self {
        let mut bands = BTreeMap::<_, Vec<_>>::new();
        for ring in &rings {
            for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let [a, b] = [from, to].map(|point| point.north.div_euclid(BAND));
                for band in a.min(b)..=a.max(b) {
                    bands.entry(band).or_default().push([from, to]);
                }
            }
        }
        Self { rings, bands }
    }
}

impl From<Land> for Vec<Vec<Point>> {
    fn from(land: Land) -> Self {
        land.rings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(half: i32) -> Vec<Point> {
        [(-1, -1), (-1, 1), (1, 1), (1, -1)].map(|(n, e)| Point::new(n * half, e * half)).into()
    }

    #[test]
    fn an_island_with_a_lake() {
        let land = Land::from(vec![square(10_000), square(2_000)]);
        assert!(land.is_inland(Point::new(5_000, 0), 1000));
        assert!(land.is_inland(Point::new(0, 9_000), 1000));
        for shore in [Point::new(0, 9_001), Point::new(-9_500, 0), Point::new(2_500, 2_500)] {
            assert!(land.contains(shore) && !land.is_inland(shore, 1000), "{shore:?}");
        }
        for water in [Point::new(0, 0), Point::new(0, -10_001), Point::new(i32::MAX, i32::MIN)] {
            assert!(!land.contains(water) && !land.is_inland(water, 1000), "{water:?}");
        }
    }
}
