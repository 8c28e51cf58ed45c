use std::collections::BTreeSet;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

/// Short words lie close to many others, so they are allowed fewer slips.
fn slips_allowed(length: usize) -> usize {
    match length {
        0..=3 => 0,
        4..=7 => 1,
        _ => 2,
    }
}

/// Narrows a long list of names down to those that [`closest`] could pick. Two names that are a
/// slip apart are the same once a letter is taken from each, so those remainders are looked up.
#[derive(Debug)]
pub struct NearNames(Vec<(u64, usize)>);

impl NearNames {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let of = |(at, name)| remainders(name).into_iter().map(move |rest| (rest, at));
        let mut all: Vec<_> = names.enumerate().flat_map(of).collect();
        all.sort_unstable();
        Self(all)
    }

    /// Their places in the list, in order.
    pub fn near(&self, written: &str) -> BTreeSet<usize> {
        let with = |rest: u64| {
            let from = &self.0[self.0.partition_point(|&(other, _)| other < rest)..];
            from.iter().take_while(move |&&(other, _)| other == rest).map(|&(_, at)| at)
        };
        remainders(written).into_iter().flat_map(with).collect()
    }
}

/// The hash of a name, and of each way to take from it as many letters as it is allowed slips.
fn remainders(name: &str) -> Vec<u64> {
    const MOST_LETTERS: usize = 40;
    fn add(letters: &[char], hash: u64, slips: usize, all: &mut Vec<u64>) {
        let Some((first, rest)) = letters.split_first() else { return all.push(hash) };
        add(rest, FxBuildHasher.hash_one((hash, first)), slips, all);
        if slips > 0 {
            add(rest, hash, slips - 1, all);
        }
    }
    let letters: Vec<char> = name.to_lowercase().chars().take(MOST_LETTERS).collect();
    let mut all = Vec::new();
    add(&letters, 0, slips_allowed(letters.len()), &mut all);
    all
}

/// The candidate that `written` is most likely a misspelling of, whatever the case.
pub fn closest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let written = written.to_lowercase();
    let length = written.chars().count();
    let allowed = slips_allowed(length);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&written, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_keeps_what_is_near_and_drops_the_rest() {
        let index = NearNames::new(["Clerk", "Librarian", "Payment gateway"].into_iter());
        for (written, at) in [("clrek", 0), ("Clek", 0), ("Libararien", 1), ("Paymnt gatway", 2)] {
            assert_eq!(Vec::from_iter(index.near(written)), [at], "{written}");
        }
        assert!(index.near("Customer").is_empty());
    }

    #[test]
    fn a_slip_is_matched_and_another_word_is_not() {
        let labels = ["Actors", "Preconditions", "Postconditions"];
        assert_eq!(closest("precondtions", labels), Some("Preconditions"));
        assert_eq!(closest("Acotrs", labels), Some("Actors"));
        assert_eq!(closest("Author", labels), None);
    }
}
