//! Moves labels apart along a line, by as little as it can.

/// The labels' centres, given each one's wanted centre and its length, in order along the line.
/// They stay between `from` and `to` if they fit there.
pub(super) fn spread(labels: &[(f64, f64)], from: f64, to: f64) -> Vec<f64> {
    // Less the length of the labels before it, each start only has to be in order. The nearest
    // ordered sequence comes from pooling neighbours that are out of order at their average.
    let mut pools: Vec<(f64, f64)> = Vec::new();
    let mut total = 0.0;
    for &(wanted, length) in labels {
        let (mut sum, mut count) = (wanted - length / 2.0 - total, 1.0);
        while let Some((earlier, members)) = pools.pop_if(|(earlier, members)| *earlier / *members > sum / count) {
            (sum, count) = (sum + earlier, count + members);
        }
        pools.push((sum, count));
        total += length;
    }
    let starts = pools.iter().flat_map(|&(sum, count)| std::iter::repeat_n(sum / count, count as usize));
    let mut before = 0.0;
    let centre = |(start, &(_, length)): (f64, &(f64, f64))| {
        before += length;
        start.min(to - total).max(from) + before - length / 2.0
    };
    starts.zip(labels).map(centre).collect()
}

#[cfg(test)]
mod tests {
    use super::spread;

    #[test]
    fn labels_with_room_stay_where_they_are() {
        assert_eq!(spread(&[(10.0, 4.0), (50.0, 4.0)], 0.0, 100.0), [10.0, 50.0]);
    }

    #[test]
    fn crowded_labels_part_evenly_and_keep_inside() {
        assert_eq!(spread(&[(50.0, 10.0), (50.0, 10.0)], 0.0, 100.0), [45.0, 55.0]);
        assert_eq!(spread(&[(0.0, 10.0), (1.0, 10.0), (99.0, 10.0)], 0.0, 100.0), [5.0, 15.0, 95.0]);
    }
}
