use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Pairs the things of two lists by one key after another, in linear time.
pub struct Matching<T> {
    /// Those still unpaired, in their order.
    pub before: Vec<T>,
    pub after: Vec<T>,
}

impl<T: Copy> Matching<T> {
    pub fn new(before: impl IntoIterator<Item = T>, after: impl IntoIterator<Item = T>) -> Self {
        Self { before: before.into_iter().collect(), after: after.into_iter().collect() }
    }

    /// Takes out the things with equal keys. Where several share a key, they pair in order.
    pub fn by<K: Hash + Eq>(&mut self, key: impl Fn(T) -> Option<K>) -> Vec<(T, T)> {
        if self.before.is_empty() || self.after.is_empty() {
            return Vec::new();
        }
        // For each key the first thing still free, and for each thing the next with its key.
        let mut first: FxHashMap<K, Option<usize>> = FxHashMap::default();
        let mut next = vec![None; self.before.len()];
        for (at, &thing) in self.before.iter().enumerate().rev() {
            next[at] = key(thing).and_then(|key| first.insert(key, Some(at))).flatten();
        }
        let mut is_taken = vec![false; self.before.len()];
        let mut pairs = Vec::new();
        self.after.retain(|&thing| {
            let Some(free) = key(thing).and_then(|key| first.get_mut(&key)) else { return true };
            let Some(at) = *free else { return true };
            (*free, is_taken[at]) = (next[at], true);
            pairs.push((self.before[at], thing));
            false
        });
        let mut is_taken = is_taken.into_iter();
        self.before.retain(|_| is_taken.next() == Some(false));
        pairs
    }
}

#[cfg(test)]
mod tests {
    use super::Matching;

    #[test]
    fn equal_keys_pair_in_order_and_the_rest_wait_for_the_next_key() {
        let mut matching = Matching::new(["a1", "a2", "b3"], ["c3", "a4", "a5", "a6"]);
        assert_eq!(matching.by(|word| word.get(..1)), [("a1", "a4"), ("a2", "a5")]);
        assert_eq!(matching.by(|word| word.get(1..)), [("b3", "c3")]);
        assert_eq!((matching.before, matching.after), (vec![], vec!["a6"]));
    }
}
