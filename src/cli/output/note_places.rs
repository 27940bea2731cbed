//! Places the notes of a chart's points so that none covers a point or another note. All is in pixels.

use std::ops::Range;

type Pixel = (i32, i32);
type Rectangle = (Range<i32>, Range<i32>);

/// The space that is kept round a point.
const GAP: i32 = 5;

pub struct NotePlaces {
    frame: Rectangle,
    taken: Vec<Rectangle>,
}

impl NotePlaces {
    pub fn new(frame: Rectangle, points: impl Iterator<Item = Pixel>) -> Self {
        Self { frame, taken: points.map(|(x, y)| (x - GAP..x + GAP, y - GAP..y + GAP)).collect() }
    }

    /// Where a note of this size begins, relative to its point. It is `None` if there is no room nearby.
    pub fn place(&mut self, (x, y): Pixel, (width, height): Pixel) -> Option<Pixel> {
        let (lefts, tops) = (
            [GAP + 1, -width - GAP - 1, -width / 2],
            [-height - GAP, GAP, -height / 2, -2 * height - GAP, height + GAP],
        );
        let rectangle =
            |(left, top): Pixel| (x + left..x + left + width, y + top..y + top + height);
        let overlap =
            |one: &Range<i32>, other: &Range<i32>| one.start < other.end && other.start < one.end;
        let is_free = |&offset: &Pixel| {
            let (across, down) = rectangle(offset);
            let is_inside = self.frame.0.start <= across.start
                && across.end <= self.frame.0.end
                && down.end <= self.frame.1.end;
            is_inside
                && !self
                    .taken
                    .iter()
                    .any(|other| overlap(&across, &other.0) && overlap(&down, &other.1))
        };
        let offset =
            tops.into_iter().flat_map(|top| lefts.map(|left| (left, top))).find(is_free)?;
        self.taken.push(rectangle(offset));
        Some(offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_of_one_point_go_to_different_places_until_there_is_no_room() {
        let mut places = NotePlaces::new((0..200, 0..200), [(190, 100)].into_iter());
        let offsets = Vec::from_iter(std::iter::from_fn(|| places.place((190, 100), (40, 14))));
        assert_eq!(offsets, [(-46, -19), (-46, 5), (-46, -33), (-46, 19)]);
    }
}
