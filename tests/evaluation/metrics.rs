use reqlens::models::Range;
use reqlens::models::metrics::{Guessing, Metrics, Trial};

/// Table 11 of the paper on neuro-fuzzy use case size points.
#[test]
fn the_papers_table_reproduces() {
    let actuals = [2905.0, 2200.0, 1759.0, 1542.0, 1025.0, 2784.0, 2961.0];
    let guessing = Guessing::new(&actuals, 0);
    assert!((guessing.mar - 910.3810).abs() < 1e-4);
    for (estimates, mmer, mmre) in [
        ([2610.0, 2176.0, 1591.0, 1364.0, 992.0, 2600.0, 2891.0], 0.069771, 0.063618),
        ([2873.0, 2196.0, 1638.0, 1538.0, 1015.0, 2725.0, 2927.0], 0.018936, 0.018093),
        ([2880.0, 2190.0, 1751.0, 1540.0, 1019.0, 2783.0, 2957.0], 0.003816, 0.003794),
    ] {
        let trial = |row: usize| Trial {
            row,
            actual: actuals[row],
            estimate: estimates[row],
            range: Range::around(estimates[row], 0.1),
        };
        let metrics = Metrics::new(&(0..7).map(trial).collect::<Vec<_>>(), &guessing);
        assert!(
            (metrics.mmer - mmer).abs() < 1e-6 && (metrics.mmre - mmre).abs() < 1e-6,
            "{metrics:?}"
        );
        let mar = (actuals.iter().sum::<f64>() - estimates.iter().sum::<f64>()) / 7.0;
        assert!((metrics.sa - 100.0 * (1.0 - mar / 910.3810)).abs() < 1e-4);
    }
}
