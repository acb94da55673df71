//! Going round a list.

/// One step on or back among `count` things, in a circle.
pub fn cycle(index: usize, count: usize, forward: bool) -> usize {
    let count = count.max(1);
    (index + if forward { 1 } else { count - 1 }) % count
}

/// The value after or before `current`, or the first if that is not among them.
pub fn turned<T: Clone + PartialEq>(values: &[T], current: &T, forward: bool) -> T {
    let index = values.iter().position(|value| value == current);
    values[index.map_or(0, |index| cycle(index, values.len(), forward))].clone()
}
