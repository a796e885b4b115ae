//! Domineering against a plain grid, and the `position` block.

use proptest::collection::vec;

use crate::figures::{assert_tidy, figure};
use crate::naive::{Id, Naive};
use crate::support::{holds, is_true};
use crate::trees::for_all;

/// No parts and no symmetry.
fn domineering(naive: &mut Naive, empty: &[(usize, usize)]) -> Id {
    let options = [(1, 0), (0, 1)].map(|(down, across)| {
        let pairs =
            empty.iter().map(|&(y, x)| [(y, x), (y + down, x + across)]).filter(|pair| empty.contains(&pair[1]));
        pairs
            .map(|pair| {
                domineering(naive, &empty.iter().copied().filter(|cell| !pair.contains(cell)).collect::<Vec<_>>())
            })
            .collect()
    });
    naive.game(options)
}

#[test]
fn domineering_matches_a_plain_grid_wherever_it_lies() {
    for_all(
        150,
        (vec((0..4usize, 0..4usize), 6..16), 0..5usize, 0..13usize, proptest::bool::ANY),
        |(cells, down, across, is_tall)| {
            let placed =
                cells.iter().map(|&(y, x)| if is_tall { (x + across, y + down) } else { (y + down, x + across) });
            let empty = Vec::from_iter(placed.collect::<std::collections::BTreeSet<_>>());
            let (rows, columns) = if is_tall { (16, 8) } else { (8, 16) };
            let row = |y| (0..columns).map(|x| if empty.contains(&(y, x)) { '.' } else { '#' }).collect::<String>();
            let mut naive = Naive::default();
            let game = domineering(&mut naive, &empty);
            is_true(&format!(
                "domineering(\"{}\") == {}",
                (0..rows).map(row).collect::<Vec<_>>().join("|"),
                naive.text(game)
            ));
        },
    );
    is_true("all(domineering(n, 1) * 2 in [n, n - 1] and domineering(n, 2) == -domineering(2, n) for n in 1..11)");
}

#[test]
fn a_position_is_drawn_over_its_value() {
    let svg =
        figure("position", "domineering(\"..#|..#|...\")\ntoads_and_frogs(\"T.TFF\")\nexpect value == [{1/2|-2}, ^]");
    assert_tidy("position", &svg);
    holds(&svg, &["..#|..#|... has the value {1/2 | −2}. T.TFF has the value ↑."]);
}
