//! Things along a line: how much of it they take, and where labels go so that they do not overlap.

/// The total of some lengths laid end to end, with a gap between each two.
pub(super) fn extent(lengths: impl Iterator<Item = f64>, gap: f64) -> f64 {
    (lengths.map(|length| length + gap).sum::<f64>() - gap).max(0.0)
}

/// The largest of some lengths, or 0 if there are none.
pub(super) fn largest(lengths: impl Iterator<Item = f64>) -> f64 {
    lengths.fold(0.0, f64::max)
}

/// The stretch of the line that a label would like to have.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub(super) centre: f64,
    pub(super) length: f64,
}

/// Neighbouring labels that touch, and so move as one.
///
/// A label's *offset* is its start, less the total length of the labels before it. Two neighbours just touch if their
/// offsets are equal, and overlap if the later one has the smaller offset.
///
/// For example, a first label from 40 to 50 has the offset 40. A second that starts at 50 has the offset 50 − 10 = 40,
/// and touches it. A second that starts at 47 has the offset 37, and overlaps it.
struct Cluster {
    sum_of_wanted_offsets: f64,
    members: usize,
}

impl Cluster {
    /// The one offset that all its members get. The average of those that they want moves them least.
    fn offset(&self) -> f64 {
        self.sum_of_wanted_offsets / self.members as f64
    }
}

/// The centres of labels that come in order along the line, moved apart by as little as will do.
/// They stay between `from` and `to` if they fit there.
pub(super) fn spread(labels: &[Wanted], from: f64, to: f64) -> Vec<f64> {
    let total_length: f64 = labels.iter().map(|label| label.length).sum();
    // With a greater offset, the last label would end beyond `to`.
    let greatest_offset = to - total_length;
    let mut unplaced = labels.iter();
    let mut centres = Vec::new();
    let mut length_so_far = 0.0;
    for cluster in clusters(labels) {
        // With an offset below `from`, the first label would start too early. That limit is applied last, so labels
        // that do not fit run on past `to`.
        let offset = cluster.offset().min(greatest_offset).max(from);
        for label in unplaced.by_ref().take(cluster.members) {
            length_so_far += label.length;
            let end = offset + length_so_far;
            centres.push(end - label.length / 2.0);
        }
    }
    centres
}

/// Groups the labels so that no two groups overlap. Each label starts alone, and joins the groups that it overlaps.
fn clusters(labels: &[Wanted]) -> Vec<Cluster> {
    let mut clusters: Vec<Cluster> = Vec::new();
    let mut length_before = 0.0;
    for label in labels {
        let wanted_start = label.centre - label.length / 2.0;
        let mut cluster = Cluster { sum_of_wanted_offsets: wanted_start - length_before, members: 1 };
        while let Some(overlapped) = clusters.pop_if(|earlier| earlier.offset() > cluster.offset()) {
            cluster.sum_of_wanted_offsets += overlapped.sum_of_wanted_offsets;
            cluster.members += overlapped.members;
        }
        clusters.push(cluster);
        length_before += label.length;
    }
    clusters
}

#[cfg(test)]
mod tests {
    use super::{Wanted, spread};

    fn spread_over_100(centres: &[f64], length: f64) -> Vec<f64> {
        let labels: Vec<Wanted> = centres.iter().map(|&centre| Wanted { centre, length }).collect();
        spread(&labels, 0.0, 100.0)
    }

    #[test]
    fn labels_with_room_stay_where_they_are() {
        assert_eq!(spread_over_100(&[10.0, 50.0], 4.0), [10.0, 50.0]);
    }

    #[test]
    fn crowded_labels_part_evenly_and_keep_inside() {
        assert_eq!(spread_over_100(&[50.0, 50.0], 10.0), [45.0, 55.0]);
        assert_eq!(spread_over_100(&[0.0, 1.0, 99.0], 10.0), [5.0, 15.0, 95.0]);
    }
}
