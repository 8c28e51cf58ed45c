use rustc_hash::FxHashMap;

/// Training data. An example's target is a weighted sum of units' outputs, and one unit may be
/// used any number of times. Equal uses are stored once, so an epoch evaluates each of them once.
#[derive(Clone, Debug, Default)]
pub struct Examples {
    /// Each distinct unit with its inputs.
    pub(super) points: Vec<(usize, Vec<f64>)>,
    /// Each example's points, by index, with their weights.
    pub(super) rows: Vec<Vec<(usize, f64)>>,
    pub(super) targets: Vec<f64>,
    known: FxHashMap<(usize, Vec<u64>), usize>,
}

impl Examples {
    /// Adds an example whose `parts` are each a unit, its inputs and its weight.
    pub fn push<I: AsRef<[f64]>>(
        &mut self,
        parts: impl IntoIterator<Item = (usize, I, f64)>,
        target: f64,
    ) {
        let row = parts.into_iter().map(|(unit, inputs, weight)| {
            let inputs = inputs.as_ref();
            let key = (unit, inputs.iter().map(|x| x.to_bits()).collect());
            let point = self.known.entry(key).or_insert_with(|| {
                self.points.push((unit, inputs.to_vec()));
                self.points.len() - 1
            });
            (*point, weight)
        });
        self.rows.push(row.collect());
        self.targets.push(target);
    }
}
