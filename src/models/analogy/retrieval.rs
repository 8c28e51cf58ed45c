//! From similarities to the few past projects that an estimate rests on.

/// Similarities closer than this are equal.
const TIE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Analogue {
    pub row: usize,
    pub similarity: f64,
    /// Its share of the estimate.
    pub weight: f64,
}

impl Analogue {
    pub fn new(row: usize, similarity: f64) -> Self {
        Self { row, similarity, weight: 0.0 }
    }
}

/// Keeps the `count` most similar candidates. Each weighs what it leads the first one left out
/// by, so an estimate does not jump when two change places, and the order of rows does not matter.
/// Where more than `count` tie for first, they all share alike.
pub fn keep_nearest(candidates: &mut Vec<Analogue>, count: usize) {
    let cut = if candidates.len() > count {
        let by_similarity = |a: &Analogue, b: &Analogue| b.similarity.total_cmp(&a.similarity);
        candidates.select_nth_unstable_by(count, by_similarity).1.similarity
    } else {
        0.0
    };
    if candidates.iter().take(count).any(|candidate| candidate.similarity > cut + TIE) {
        candidates.truncate(count);
        candidates.retain(|candidate| candidate.similarity > cut + TIE);
    } else {
        candidates.retain(|candidate| candidate.similarity >= cut - TIE);
    }
    let lead = |candidate: &Analogue| (candidate.similarity - cut).max(TIE);
    let total: f64 = candidates.iter().map(lead).sum();
    candidates.iter_mut().for_each(|candidate| candidate.weight = lead(candidate) / total);
}

/// The logarithm of the rate that these analogues suggest.
pub fn adapt(analogues: &[Analogue], log_rates: &[f64]) -> f64 {
    analogues.iter().map(|analogue| analogue.weight * log_rates[analogue.row]).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn weights(similarities: &[f64], count: usize) -> Vec<(usize, f64)> {
        let mut all = similarities.iter().zip(0..).map(|(&s, row)| Analogue::new(row, s)).collect();
        keep_nearest(&mut all, count);
        all.sort_by_key(|analogue| analogue.row);
        all.iter().map(|analogue| (analogue.row, analogue.weight)).collect()
    }

    #[test]
    fn weights_are_leads_over_the_first_left_out() {
        assert_eq!(weights(&[0.25, 1.0, 0.0, 0.5], 2), [(1, 0.75), (3, 0.25)]);
        assert_eq!(weights(&[0.25, 0.75], 5), [(0, 0.25), (1, 0.75)]);
    }

    #[test]
    fn ties_share_alike() {
        assert_eq!(weights(&[0.5, 0.1, 0.5], 1), [(0, 0.5), (2, 0.5)]);
        assert_eq!(weights(&[0.0, 0.0], 5), [(0, 0.5), (1, 0.5)]);
    }
}
